/* A level as places joined by corridors. A place is a start, or a tile whose effect depends on the
 * state; a corridor is a shortest way between two that passes no other. Every such corridor is
 * kept, so loops lose nothing. A group of teleports is one more place, a hub, so it costs its size
 * and not the square of it. */
#ifndef KEYDOOR_CONTRACTED_GRAPH_H
#define KEYDOOR_CONTRACTED_GRAPH_H

#include "rules.h"

typedef struct {
    uint32_t to, length;
} kd_edge;

typedef struct kd_path kd_path;

struct kd_node {
    kd_tile tile;
    uint32_t cell, edge_count, path_count;
    const kd_edge *edges;
    const kd_path *paths; /* see trips.h */
};

/* Sets game->places, starts first; or leaves it NULL, if measuring the corridors would cost more
 * than they can save. False on failure. */
bool kd_contract_graph(gs_host *host, kd_game *game);

/* A tile on which one player may wait while another throws a switch. */
static inline bool kd_is_waiting_tile(const kd_game *game, kd_tile tile) {
    return tile.role > KD_SWITCH && game->level.players > 1;
}

static inline size_t kd_cell_of(const kd_game *game, const gs_word *state, size_t player) {
    size_t position = kd_position(game, state, player);
    return game->nodes ? game->nodes[position].cell : position;
}

#endif
