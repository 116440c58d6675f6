#include "macro_moves.h"

#include "conditional_paths.h"

/* ---- The contracted graph in one state */

typedef struct {
    const kd_game *game;
    const gs_word *state;
} situation;

static inline uint32_t edges_from(const void *context, uint32_t node, const kd_edge **edges) {
    const kd_node *from = &((const situation *)context)->game->nodes[node];
    *edges = from->edges;
    return from->edge_count;
}

static inline kd_passage passage_at(const void *context, uint32_t node) {
    const situation *now = context;
    kd_tile tile = now->game->nodes[node].tile;
    kd_entry entry = kd_entry_effect(now->game, now->state, tile);
    if (entry == KD_BLOCKED) return KD_SHUT;
    return kd_ends_macro_move(now->game, now->state, tile, entry) ? KD_STOPS : KD_PASSES;
}

/* This is for the way into a soft-lock. */
static inline kd_passage passage_to_softlock(const void *context, uint32_t node) {
    const kd_game *game = ((const situation *)context)->game;
    kd_passage passage = passage_at(context, node);
    if (kd_set_has(game->idle, game->nodes[node].tile.symbol)) return KD_PASSES;
    return passage == KD_PASSES && kd_is_stop(game, node) ? KD_STOPS : passage;
}

/* This is for the way back from a pick-up, on which it does no harm to take others. */
static inline kd_passage passage_back(const void *context, uint32_t node) {
    const situation *now = context;
    kd_tile tile = now->game->nodes[node].tile;
    kd_entry entry = kd_entry_effect(now->game, now->state, tile);
    bool is_harmless = entry == KD_CHANGE && kd_set_has(now->game->helpful, tile.symbol);
    return entry == KD_NO_CHANGE || is_harmless ? KD_PASSES : KD_SHUT;
}

static inline kd_graph graph_of(const situation *now,
                                kd_passage (*passage)(const void *, uint32_t)) {
    return (kd_graph){now, now->game->node_count, now->game->edge_count, edges_from, passage};
}

/* ---- Listing a player's walks, at the beginning of the scratch memory */

/* Takes the first usable path to each node. */
static inline uint32_t list_from_paths(const situation *now, const kd_node *origin,
                                       kd_edge *walks) {
    uint32_t last_target = UINT32_MAX, count = 0;
    for (uint32_t done = 0; done < origin->path_count; done += 64) {
        /* Few paths are usable, and a branch on each would be unpredictable, so the usable ones are
         * first collected in a bit mask without branching. */
        const kd_path *paths = origin->paths + done;
        uint64_t usable = 0;
        for (uint32_t i = origin->path_count - done < 64 ? origin->path_count - done : 64; i-- > 0;)
            usable = 2 * usable + ((*now->state & paths[i].mask) == paths[i].required);
        for (; usable; usable &= usable - 1) {
            const kd_path *path = &paths[__builtin_ctzll(usable)];
            if (path->to != last_target && passage_at(now, path->to) == KD_STOPS)
                walks[count++] = (kd_edge){path->to, path->length};
            last_target = path->to;
        }
    }
    return count;
}

static uint32_t list_walks(const situation *now, size_t player, bool is_to_softlock,
                           void *scratch) {
    const kd_game *game = now->game;
    uint32_t origin = (uint32_t)kd_position(game, now->state, player);
    bool may_return = game->nodes[origin].tile.form == KD_FLIPS;
    if (is_to_softlock)
        return kd_find_walks(graph_of(now, passage_to_softlock), origin, may_return, scratch);
    if (game->has_paths) return list_from_paths(now, &game->nodes[origin], scratch);
    return kd_find_walks(graph_of(now, passage_at), origin, may_return, scratch);
}

/* ---- Emitting them */

static inline void emit_walk(const situation *now, size_t player, kd_edge walk, gs_sink *out) {
    kd_tile tile = now->game->nodes[walk.to].tile;
    gs_word *next = gs_draft(out, now->state);
    kd_set_position(now->game, next, player, walk.to);
    if (kd_entry_effect(now->game, now->state, tile) == KD_CHANGE) gs_flip_bit(next, tile.flag);
    gs_emit_weighted(out, next, walk.length);
}

/* Play ends at an exit, so only the nearest is worth a step. */
static void emit_listed(const situation *now, size_t player, uint32_t count, gs_sink *out) {
    const kd_edge *walks = out->scratch;
    const kd_node *nodes = now->game->nodes;
    uint32_t to_exit = UINT32_MAX;
    for (uint32_t i = 0; now->game->goal.has_symbols && i < count; i++)
        if (nodes[walks[i].to].tile.form == KD_ENDS && walks[i].length < to_exit)
            to_exit = walks[i].length;
    for (uint32_t i = 0; i < count; i++)
        if (walks[i].length <= to_exit || nodes[walks[i].to].tile.form != KD_ENDS ||
            now->game->stops)
            emit_walk(now, player, walks[i], out);
}

void kd_emit_macro_moves(const kd_game *game, const gs_word *state, gs_sink *out) {
    situation now = {game, state};
    bool is_to_softlock = game->stops || !kd_set_is_empty(game->idle);
    for (size_t player = 0; player < game->level.players; player++)
        emit_listed(&now, player, list_walks(&now, player, is_to_softlock, out->scratch), out);
}

/* Emits the nearest of the listed walks that wins, or that fetches something helpful from where the
 * player can walk back. Returns false if there is none. */
static bool emit_safe_walk(const situation *now, size_t player, uint32_t count, gs_sink *out) {
    const kd_game *game = now->game;
    uint32_t origin = (uint32_t)kd_position(game, now->state, player);
    for (kd_edge *walk = out->scratch; count; walk++, count--) {
        kd_put_shortest_first(walk, count);
        kd_tile tile = game->nodes[walk->to].tile;
        if (tile.form == KD_ENDS ||
            (kd_set_has(game->helpful, tile.symbol) &&
             (game->is_reversible ||
              kd_leads_to(graph_of(now, passage_back), walk->to, origin, out->scratch)))) {
            emit_walk(now, player, *walk, out);
            return true;
        }
    }
    return false;
}

void kd_emit_reduced_moves(const kd_game *game, const gs_word *state, gs_sink *out) {
    situation now = {game, state};
    size_t last = game->level.players - 1;
    uint32_t count = 0;
    for (size_t player = 0; player <= last; player++) {
        count = list_walks(&now, player, false, out->scratch);
        if (emit_safe_walk(&now, player, count, out)) return;
    }
    emit_listed(&now, last, count, out);
    for (size_t player = 0; player < last; player++)
        emit_listed(&now, player, list_walks(&now, player, false, out->scratch), out);
}
