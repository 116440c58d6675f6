/* The plugin's instance. `read` fills in the level, and `prepare` the rest. */
#ifndef SOKOBAN_PUZZLE_H
#define SOKOBAN_PUZZLE_H

#include "scene.h"

typedef struct {
    gs_level level;
    gs_board board;
    gs_packing packing;
    bool steps_by_push; /* a step is a walk and the push that ends it, and not a single move */
} gs_puzzle;

/* The scene of a state, in the scratch memory that the host gave a callback. */
static inline gs_scene gs_puzzle_scene(const gs_puzzle *puzzle, const gs_word *state,
                                       void *scratch) {
    return gs_scene_of(&puzzle->board, &puzzle->packing, state, scratch);
}

#endif
