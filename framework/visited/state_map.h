/* A state map is a hash table from states to numbers other than 0, for one thread. Unlike a visited
 * set, it holds something about each state, and a state can be removed. */
#ifndef GS_VISITED_STATE_MAP_H
#define GS_VISITED_STATE_MAP_H

#include "base/budget.h"
#include "model/model.h"

/* To start a map, set the first two fields and leave the rest zero. */
typedef struct {
    gs_budget *budget;
    size_t words;     /* in a state */
    gs_word *entries; /* Each is a value, which is 0 in a vacant one, and then a state. */
    size_t capacity, count;
} gs_state_map;

void gs_state_map_free(gs_state_map *map);

/* This is the slow path of gs_state_map_reserve. */
bool gs_state_map_grow(gs_state_map *map, size_t more);

/* Makes room for so many more states. Entries may move. Returns false if out of memory. */
static inline bool gs_state_map_reserve(gs_state_map *map, size_t more) {
    return map->count + more < map->capacity - map->capacity / 3 || gs_state_map_grow(map, more);
}

static inline size_t gs_state_map_home(const gs_state_map *map, const gs_word *state) {
    return gs_state_hash(state, map->words) & (map->capacity - 1);
}

static inline gs_word *gs_state_map_entry(const gs_state_map *map, size_t slot) {
    return map->entries + slot * (1 + map->words);
}

/* The rest need a map in which room has been reserved at least once. */

/* A look-up often goes on into the next cache line. */
static inline __attribute__((always_inline)) void gs_state_map_prefetch(const gs_state_map *map,
                                                                        const gs_word *state) {
    const gs_word *home = gs_state_map_entry(map, gs_state_map_home(map, state));
    __builtin_prefetch(home);
    __builtin_prefetch(home + 64 / sizeof *home);
}

/* Returns the place of a state's value. If that is 0, the state is absent, and belongs there. */
static inline gs_word *gs_state_map_find(const gs_state_map *map, const gs_word *state) {
    for (size_t slot = gs_state_map_home(map, state);; slot = (slot + 1) & (map->capacity - 1)) {
        gs_word *entry = gs_state_map_entry(map, slot);
        if (!*entry || !gs_state_compare(entry + 1, state, map->words)) return entry;
    }
}

/* Sets a state's value, at the place that gs_state_map_find gave. */
static inline void gs_state_map_put(gs_state_map *map, gs_word *place, const gs_word *state,
                                    uint64_t value) {
    map->count += !*place;
    *place = value;
    gs_state_copy(place + 1, state, map->words);
}

/* Removes a state that is present. Entries may move. */
void gs_state_map_remove(gs_state_map *map, const gs_word *state);

#endif
