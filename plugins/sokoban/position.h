/* A state unpacked into scratch memory, to ask where the player can walk and what is stuck. */
#ifndef SOKOBAN_POSITION_H
#define SOKOBAN_POSITION_H

#include "packing.h"

typedef struct {
    const sk_board *board;
    sk_square *boxes;   /* in order */
    uint32_t *distance; /* by square: see sk_scene_walk */
    sk_square *queue;
    uint8_t *content; /* by square: one of those below */
} sk_position;

enum {
    SK_SQUARE_FREE,
    SK_SQUARE_BOX,
    SK_SQUARE_FROZEN /* a wall, or a box that is taken for one */
};

/* The bytes of scratch memory that a scene needs. */
size_t sk_position_size(const sk_board *board);

/* The scene of a state. It lasts until the scratch memory is put to another use. */
sk_position sk_unpack_position(const sk_board *board, const sk_packing *packing,
                               const gs_word *state, void *scratch);

/* Sets `steps` to the length of the shortest walk from a square to each, or SK_FAR. It may stop
 * once `until` has its length; SK_NO_SQUARE never does. */
void sk_find_distances(sk_position *position, sk_square from, sk_square until);

#endif
