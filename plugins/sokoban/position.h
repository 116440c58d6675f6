/* A position is a state that has been unpacked into scratch memory. It is used to find where the
 * player can walk, and to detect deadlocks. */
#ifndef SOKOBAN_POSITION_H
#define SOKOBAN_POSITION_H

#include "packing.h"

typedef struct {
    const sk_board *board;
    sk_square *boxes;   /* in ascending order */
    uint32_t *distance; /* by square: set by sk_find_distances */
    sk_square *queue;
    uint8_t *content; /* by square: one of the SK_SQUARE_ values below */
    uint8_t *taken;   /* a copy of that, in which sk_find_distances marks what it has queued */
} sk_position;

enum {
    SK_SQUARE_FREE,
    SK_SQUARE_BOX,
    SK_SQUARE_FROZEN /* a wall, or a box that is treated as a wall */
};

/* Returns the bytes of scratch memory that a position needs. */
size_t sk_position_size(const sk_board *board);

/* Unpacks a state. The position is valid until the scratch memory is reused. */
sk_position sk_unpack_position(const sk_board *board, const sk_packing *packing,
                               const gs_word *state, void *scratch);

/* Sets `distance` to the length of the shortest walk from `from` to each square, or to SK_INFINITY
 * if there is none. The search may stop as soon as the distance to `until` is known. Pass
 * SK_NO_SQUARE as `until` to get every distance. Lists the squares that were reached in `queue`,
 * and returns their number. */
size_t sk_find_distances(sk_position *position, sk_square from, sk_square until);

#endif
