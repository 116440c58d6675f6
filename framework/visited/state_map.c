#include "visited/state_map.h"

enum { LEAST_CAPACITY = 64 };

static size_t size_of(const gs_state_map *map) {
    return map->capacity * (1 + map->words) * sizeof(gs_word);
}

void gs_state_map_free(gs_state_map *map) {
    gs_budget_free(map->budget, map->entries, size_of(map));
    *map = (gs_state_map){.budget = map->budget, .words = map->words};
}

bool gs_state_map_grow(gs_state_map *map, size_t more) {
    gs_state_map larger = {.budget = map->budget, .words = map->words, .capacity = LEAST_CAPACITY};
    while (map->count + more >= larger.capacity - larger.capacity / 3) larger.capacity *= 2;
    larger.entries = gs_budget_alloc(map->budget, size_of(&larger));
    if (!larger.entries) return false;
    for (size_t slot = 0; slot < map->capacity; slot++) {
        const gs_word *entry = gs_state_map_entry(map, slot);
        if (*entry)
            gs_state_map_put(&larger, gs_state_map_find(&larger, entry + 1), entry + 1, *entry);
    }
    gs_state_map_free(map);
    *map = larger;
    return true;
}

/* Later entries of the same run move back into the gap, unless that would put them before their
 * home. So the table needs no marks for deleted entries. */
void gs_state_map_remove(gs_state_map *map, const gs_word *state) {
    size_t mask = map->capacity - 1, gap = gs_state_map_home(map, state);
    while (gs_state_compare(gs_state_map_entry(map, gap) + 1, state, map->words))
        gap = (gap + 1) & mask;
    for (size_t slot = (gap + 1) & mask; *gs_state_map_entry(map, slot); slot = (slot + 1) & mask) {
        const gs_word *entry = gs_state_map_entry(map, slot);
        if (((slot - gs_state_map_home(map, entry + 1)) & mask) < ((slot - gap) & mask)) continue;
        gs_state_copy(gs_state_map_entry(map, gap), entry, 1 + map->words);
        gap = slot;
    }
    *gs_state_map_entry(map, gap) = 0;
    map->count--;
}
