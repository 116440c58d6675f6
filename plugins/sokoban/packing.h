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
    sk_square *square; /* by slot */
} sk_packing;

/* Plans the packing, which is freed with the case. If boxes `avoid_dead_squares`, only those on
 * which one starts have a slot. False on failure. */
bool sk_packing_build(gs_host *host, sk_packing *packing, const sk_board *board,
                      bool avoid_dead_squares);

/* Writes boxes, which must be in order, into a state that has none yet. */
void sk_pack_boxes(const sk_packing *packing, const sk_square *boxes, gs_word *state);

/* Lists the boxes of a state, in order. */
void sk_unpack_boxes(const sk_packing *packing, const gs_word *state, sk_square *boxes);

/* Whether a box stands on a square, which may be any, SK_NO_SQUARE too. */
bool sk_has_box(const sk_packing *packing, const gs_word *state, sk_square square);

/* Moves a box to a free square that has a slot. */
void sk_move_box(const sk_packing *packing, gs_word *state, sk_square from, sk_square to);

static inline sk_square sk_player(const sk_packing *packing, const gs_word *state) {
    return (sk_square)gs_field(state, 0, packing->player_bits);
}

static inline void sk_set_player(const sk_packing *packing, gs_word *state, sk_square square) {
    gs_set_field(state, 0, packing->player_bits, square);
}

#endif
