#include "macro_moves.h"

#include "conditional_paths.h"
#include "heap.h"

/* Emits the macro move that walks to the node, if one can end there in this state. */
static inline void emit_macro_move(const kd_game *game, const gs_word *state, size_t player,
                                   uint32_t node, uint32_t length, gs_sink *out) {
    kd_tile tile = game->nodes[node].tile;
    kd_entry entry = kd_entry_effect(game, state, tile);
    if (entry == KD_BLOCKED || !kd_ends_macro_move(game, state, tile, entry)) return;
    gs_word *next = gs_draft(out, state);
    kd_set_position(game, next, player, node);
    if (entry == KD_CHANGE) gs_flip_bit(next, tile.flag);
    gs_emit_weighted(out, next, length);
}

/* ---- With conditional paths: take the first usable path to each node */

static void emit_from_paths(const kd_game *game, const gs_word *state, size_t player,
                            gs_sink *out) {
    const kd_node *origin = &game->nodes[kd_position(game, state, player)];
    uint32_t last_target = UINT32_MAX;
    for (uint32_t done = 0; done < origin->path_count; done += 64) {
        /* Few paths are usable, and a branch on each would be unpredictable, so the usable ones are
         * first collected in a bit mask without branching. */
        const kd_path *paths = origin->paths + done;
        uint64_t usable = 0;
        for (uint32_t i = origin->path_count - done < 64 ? origin->path_count - done : 64; i-- > 0;)
            usable = 2 * usable + ((*state & paths[i].mask) == paths[i].required);
        for (; usable; usable &= usable - 1) {
            const kd_path *path = &paths[__builtin_ctzll(usable)];
            if (path->to != last_target)
                emit_macro_move(game, state, player, path->to, path->length, out);
            last_target = path->to;
        }
    }
}

/* ---- Without them: run Dijkstra's algorithm from one player's node in this state */

/* The arrays are in the scratch memory. */
typedef struct {
    kd_heap heap;
    uint32_t *best; /* by node: the least distance so far, complemented so that 0 is infinity */
    uint32_t *touched;
    size_t touched_count;
} dijkstra;

size_t kd_macro_scratch_size(const kd_game *game) {
    return (game->edge_count + 1) * sizeof(uint64_t) + 2 * game->node_count * sizeof(uint32_t);
}

static inline bool relax(dijkstra *self, uint32_t node, uint32_t distance) {
    if (~distance <= self->best[node]) return false;
    if (!self->best[node]) self->touched[self->touched_count++] = node;
    self->best[node] = ~distance;
    return true;
}

/* Only nodes that the player can walk through go on the heap. For a node where a macro move ends,
 * it is enough to record the distance. */
static inline void relax_edges(dijkstra *self, const kd_game *game, const gs_word *state,
                               const kd_node *from, uint32_t distance) {
    for (uint32_t i = 0; i < from->edge_count; i++) {
        kd_edge edge = from->edges[i];
        if (!relax(self, edge.to, distance + edge.length)) continue;
        kd_tile tile = game->nodes[edge.to].tile;
        kd_entry entry = kd_entry_effect(game, state, tile);
        if (entry != KD_BLOCKED && !kd_ends_macro_move(game, state, tile, entry))
            kd_heap_push(&self->heap, distance + edge.length, edge.to);
    }
}

static void emit_from_dijkstra(const kd_game *game, const gs_word *state, size_t player,
                               gs_sink *out) {
    dijkstra self = {.heap.items = out->scratch};
    self.best = (uint32_t *)(self.heap.items + game->edge_count + 1);
    self.touched = self.best + game->node_count;
    uint32_t origin = (uint32_t)kd_position(game, state, player);
    if (game->nodes[origin].tile.form != KD_FLIPS) relax(&self, origin, 0);
    relax_edges(&self, game, state, &game->nodes[origin], 0);
    for (uint32_t distance; self.heap.size;) {
        uint32_t node = kd_heap_pop(&self.heap, &distance);
        if (~distance == self.best[node])
            relax_edges(&self, game, state, &game->nodes[node], distance);
    }
    while (self.touched_count) {
        uint32_t node = self.touched[--self.touched_count], distance = ~self.best[node];
        self.best[node] = 0;
        if (distance) emit_macro_move(game, state, player, node, distance, out);
    }
}

void kd_emit_macro_moves(const kd_game *game, const gs_word *state, gs_sink *out) {
    for (size_t player = 0; player < game->level.players; player++)
        if (game->has_paths) emit_from_paths(game, state, player, out);
        else emit_from_dijkstra(game, state, player, out);
}
