/* A macro move is a step from one point of interest to the next: a player walks without changing
 * any flag, and then enters a tile that does change one.
 *
 * Macro moves preserve optimality. Doors never close, so a walk that changes nothing can be
 * postponed until just before the same player's next change. Only a switched tile can close. With
 * several players, one may wait on such a tile while another throws the switch, so in that case
 * macro moves also end on switched tiles. */
#ifndef KEYDOOR_MACRO_MOVES_H
#define KEYDOOR_MACRO_MOVES_H

#include "contracted_graph.h"

/* Returns whether a macro move ends on this tile. `entry` is the effect of entering the tile, and
 * must not be KD_BLOCKED. */
static inline bool kd_ends_macro_move(const kd_game *game, const gs_word *state, kd_tile tile,
                                      kd_entry entry) {
    return entry == KD_CHANGE || (tile.form == KD_ENDS && kd_meets_rest_of_goal(game, state, 0)) ||
           kd_is_waiting_tile(game, tile);
}

/* Returns the bytes of scratch memory that the functions below need. */
static inline size_t kd_macro_scratch_size(const kd_game *game) {
    return kd_walks_scratch_size(game->node_count, game->edge_count);
}

/* Emits every macro move from a state. Each costs the length of its shortest walk. */
void kd_emit_macro_moves(const kd_game *game, const gs_word *state, gs_sink *out);

/* Emits just one macro move if that is sure to do no harm, and otherwise all. See reductions.h. */
void kd_emit_reduced_moves(const kd_game *game, const gs_word *state, gs_sink *out);

#endif
