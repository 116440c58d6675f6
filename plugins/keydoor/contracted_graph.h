/* The contracted graph of a level. A node is a start, or a tile whose effect depends on the state.
 * An edge is a shortest path between two nodes that passes through no other node. Every such edge
 * is kept, so the graph is exact on maps with cycles too. Each group of teleports is one extra
 * node, a hub, so its cost is linear in the size of the group and not quadratic. */
#ifndef KEYDOOR_CONTRACTED_GRAPH_H
#define KEYDOOR_CONTRACTED_GRAPH_H

#include "forms.h"
#include "goal.h"
#include "walks.h"

typedef struct kd_path kd_path;

struct kd_node {
    kd_tile tile;
    uint32_t cell, edge_count, path_count;
    const kd_edge *edges;
    const kd_path *paths; /* see conditional_paths.h */
};

/* Builds the graph in game->nodes, with the starts first. Leaves game->nodes NULL if building the
 * graph would cost more than it can save, or the memory limit has no room for it. Returns false on
 * failure. */
bool kd_contract_graph(gs_host *host, kd_game *game);

/* Returns whether one player may need to wait on this tile while another throws a switch. */
static inline bool kd_is_waiting_tile(const kd_game *game, kd_tile tile) {
    return tile.form > KD_FLIPS && game->level.players > 1;
}

static inline bool kd_is_stop(const kd_game *game, uint32_t node) {
    return game->stops && game->stops[game->nodes[node].cell];
}

static inline size_t kd_cell_of(const kd_game *game, const gs_word *state, size_t player) {
    size_t position = kd_position(game, state, player);
    if (game->nodes) return game->nodes[position].cell;
    size_t cells = game->level.grid.cells;
    return position < cells ? position : game->teleports[game->groups[position - cells].first];
}

#endif
