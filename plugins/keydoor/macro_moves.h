/* Steps from one point of interest to the next: a player walks, changing nothing, and then enters a
 * tile that does change something.
 *
 * This is exact because a walk that changes nothing can be put off until just before its player
 * next does: doors only ever open. The one thing that can shut is a switched tile, so with several
 * players, of whom one may wait there while another throws the switch, a step ends on those too. */
#ifndef KEYDOOR_MACRO_MOVES_H
#define KEYDOOR_MACRO_MOVES_H

#include "contracted_graph.h"

/* Whether a step ends on a tile that can be entered with this result. */
static inline bool kd_ends_macro_move(const kd_game *game, const gs_word *state, kd_tile tile,
                                      kd_entry entry) {
    return entry == KD_CHANGE || (tile.role == KD_EXIT && kd_has_collected_all(game, state)) ||
           kd_is_waiting_tile(game, tile);
}

/* The scratch memory that kd_leap needs. */
size_t kd_macro_scratch_size(const kd_game *game);

/* Emits every such step, at the cost of its shortest walk. */
void kd_emit_macro_moves(const kd_game *game, const gs_word *state, gs_sink *out);

#endif
