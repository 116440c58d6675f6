/* How a position is packed into a state: the player's square, and then the boxes.
 *
 * A *slot* numbers a square that may hold a box. The boxes are a bit for each slot, or a sorted
 * list of slots, whichever is narrower. Either way a position has exactly one state. */
#ifndef SOKOBAN_PACKING_H
#define SOKOBAN_PACKING_H

#include "board.h"

typedef struct {
    uint64_t state_bits;
    unsigned player_bits, slot_bits;
    bool is_list;
    uint32_t box_count, slot_count;
    uint32_t *slot;    /* by square */
    gs_square *square; /* by slot */
} gs_packing;

/* Plans the packing, which is freed with the case. If boxes `avoid_dead_squares`, only those on
 * which one starts have a slot. False on failure. */
bool gs_packing_plan(gs_host *host, gs_packing *packing, const gs_board *board,
                     bool avoid_dead_squares);

/* Writes boxes, which must be in order, into a state that has none yet. */
void gs_pack_boxes(const gs_packing *packing, const gs_square *boxes, gs_word *state);

/* Lists the boxes of a state, in order. */
void gs_unpack_boxes(const gs_packing *packing, const gs_word *state, gs_square *boxes);

/* Whether a box stands on a square, which may be any, GS_NO_SQUARE too. */
bool gs_has_box(const gs_packing *packing, const gs_word *state, gs_square square);

/* Moves a box to a free square that has a slot. */
void gs_move_box(const gs_packing *packing, gs_word *state, gs_square from, gs_square to);

static inline gs_square gs_player(const gs_packing *packing, const gs_word *state) {
    return (gs_square)(state[0] & ~(UINT64_MAX << packing->player_bits));
}

static inline void gs_place_player(const gs_packing *packing, gs_word *state, gs_square square) {
    state[0] = (state[0] & UINT64_MAX << packing->player_bits) | square;
}

#endif
