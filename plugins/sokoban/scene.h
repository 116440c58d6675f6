/* A state unpacked into scratch memory, to ask where the player can walk and what is stuck. */
#ifndef SOKOBAN_SCENE_H
#define SOKOBAN_SCENE_H

#include "packing.h"

typedef struct {
    const gs_board *board;
    gs_square *boxes; /* in order */
    uint32_t *steps;  /* by square: see gs_scene_walk */
    gs_square *queue;
    uint8_t *content; /* by square: one of those below */
} gs_scene;

enum {
    GS_SQUARE_FREE,
    GS_SQUARE_BOX,
    GS_SQUARE_STUCK /* a wall, or a box that is taken for one */
};

/* The bytes of scratch memory that a scene needs. */
size_t gs_scene_size(const gs_board *board);

/* The scene of a state. It lasts until the scratch memory is put to another use. */
gs_scene gs_scene_of(const gs_board *board, const gs_packing *packing, const gs_word *state,
                     void *scratch);

/* Sets `steps` to the length of the shortest walk from a square to each, or GS_FAR. It may stop
 * once `until` has its length; GS_NO_SQUARE never does. */
void gs_scene_walk(gs_scene *scene, gs_square from, gs_square until);

/* Whether pushing a box to a live square would leave a box stuck for good, and off a goal. */
bool gs_scene_would_freeze(gs_scene *scene, gs_square box, int direction);

#endif
