#include "conditional_paths.h"

#include "heap.h"

/* Beyond these limits, it is cheaper to run Dijkstra's algorithm in each state. */
enum { PATHS_PER_NODE = 8, MAX_WORK = 1 << 20 };

typedef struct {
    kd_path path;
    uint32_t next; /* the next kept candidate with the same target, from 1; 0 means none */
} candidate;

typedef struct {
    const kd_game *game;
    candidate *candidates;
    uint32_t count, capacity;
    uint32_t *first_kept; /* by node: the first kept candidate, from 1; 0 means none */
    kd_heap heap;
    uint64_t work;
} path_search;

/* Adds a condition on a flag. Returns false if the path already has the opposite condition. */
static bool require(kd_path *path, uint32_t flag, bool set) {
    gs_word bit = (gs_word)1 << flag, required = set ? bit : 0;
    if (path->mask & bit) return (path->required & bit) == required;
    path->mask |= bit;
    path->required |= required;
    return true;
}

/* Adds the condition for walking through the path's last node without changing any flag. Returns
 * false if no state allows that. Passing an exit at which play would end is harmless, because
 * stopping there is shorter. */
static bool require_passage(const kd_game *game, kd_path *path) {
    kd_tile tile = game->nodes[path->to].tile;
    if (tile.form == KD_PLAIN || tile.form == KD_ENDS || tile.form == KD_HUB) return true;
    if (tile.form == KD_FLIPS || kd_is_waiting_tile(game, tile)) return false;
    return require(path, tile.flag, tile.form != KD_WHILE_CLEAR);
}

/* Adds the condition for a macro move to end at the path's last node. Returns false if no macro
 * move can end there. */
static bool require_stop(const kd_game *game, kd_path *path) {
    kd_tile tile = game->nodes[path->to].tile;
    if (tile.form == KD_ENDS || tile.form == KD_FLIPS || kd_is_waiting_tile(game, tile))
        return true;
    return (tile.form == KD_SETS || tile.form == KD_SETS_GUARDED) &&
           require(path, tile.flag, false);
}

/* Returns the link at the end of the list of kept paths to the same node. Returns NULL if one of
 * those paths already needs a subset of this path's conditions. */
static uint32_t *link_unless_dominated(path_search *self, const kd_path *path) {
    uint32_t *link = &self->first_kept[path->to];
    for (self->work++; *link; link = &self->candidates[*link - 1].next, self->work++) {
        const kd_path *kept = &self->candidates[*link - 1].path;
        if (!(kept->mask & ~path->mask) && (path->required & kept->mask) == kept->required)
            return NULL;
    }
    return link;
}

/* Queues each undominated extension of a path by one edge. Returns false if a limit is exceeded. */
static bool extend(path_search *self, kd_path path) {
    const kd_node *from = &self->game->nodes[path.to];
    for (uint32_t i = 0; i < from->edge_count; i++) {
        kd_path longer = {path.mask, path.required, from->edges[i].to, 0};
        if (!link_unless_dominated(self, &longer)) continue;
        if (self->count == self->capacity ||
            __builtin_add_overflow(path.length, from->edges[i].length, &longer.length))
            return false;
        self->candidates[self->count] = (candidate){longer, 0};
        kd_heap_push(&self->heap, longer.length, self->count++);
    }
    return self->work <= MAX_WORK;
}

/* Finds the undominated paths from a node, shortest first. Returns false if a limit is exceeded. */
static bool find_paths(path_search *self, uint32_t origin) {
    memset(self->first_kept, 0, self->game->node_count * sizeof *self->first_kept);
    self->work += self->game->node_count;
    /* The empty path dominates every cycle back to the origin, unless the origin is a switch. */
    self->candidates[0] = (candidate){.path.to = origin};
    self->first_kept[origin] = self->game->nodes[origin].tile.form != KD_FLIPS;
    self->count = 1;
    if (!extend(self, self->candidates[0].path)) return false;
    for (uint32_t length; self->heap.size;) {
        uint32_t number = kd_heap_pop(&self->heap, &length);
        kd_path path = self->candidates[number].path;
        uint32_t *link = link_unless_dominated(self, &path);
        if (!link) continue;
        *link = number + 1;
        if (require_passage(self->game, &path) && !extend(self, path)) return false;
    }
    return true;
}

/* Returns how many kept paths can be macro moves, and stores them in `paths` unless it is NULL. */
static uint32_t list_paths(const path_search *self, kd_path *paths) {
    uint32_t count = 0;
    for (size_t node = 0; node < self->game->node_count; node++)
        for (uint32_t at = self->first_kept[node]; at; at = self->candidates[at - 1].next) {
            kd_path path = self->candidates[at - 1].path;
            if (!path.length || !require_stop(self->game, &path)) continue;
            if (paths) paths[count] = path;
            count++;
        }
    return count;
}

bool kd_precompute_paths(gs_host *host, kd_game *game) {
    if (game->flag_count > 64 || game->node_count > MAX_WORK / game->node_count) return true;
    size_t capacity = game->edge_count + PATHS_PER_NODE * game->node_count;
    KD_EACH(symbol, game->level.present)
    if (game->form[symbol] == KD_TESTS) return true;
    if (!gs_has_room(host,
                     2 * (capacity + game->node_count * game->node_count) * sizeof(candidate)))
        return true;
    path_search self = {.game = game,
                        .candidates = gs_alloc(host, capacity, sizeof(candidate)),
                        .capacity = (uint32_t)capacity,
                        .first_kept = gs_alloc(host, game->node_count, sizeof(uint32_t)),
                        .heap.items = gs_alloc(host, capacity, sizeof(uint64_t))};
    if (!self.candidates || !self.first_kept || !self.heap.items) return false;
    for (uint32_t origin = 0; origin < game->node_count; origin++) {
        if (origin >= game->level.start_count && !kd_is_stop(game, origin) &&
            !require_stop(game, &(kd_path){.to = origin}))
            continue;
        if (!find_paths(&self, origin)) return true;
        kd_path *paths = gs_alloc(host, list_paths(&self, NULL), sizeof *paths);
        if (!paths) return false;
        game->nodes[origin].paths = paths;
        game->nodes[origin].path_count = list_paths(&self, paths);
    }
    game->has_paths = true;
    return true;
}
