/* The plugin's instance. `read` fills in the level, and `prepare` the rest. */
#ifndef SOKOBAN_PUZZLE_H
#define SOKOBAN_PUZZLE_H

#include "scene.h"

typedef struct {
    sk_level level;
    sk_board board;
    sk_packing packing;
    bool steps_by_push; /* a step is a walk and the push that ends it, and not a single move */
} sk_puzzle;

/* The scene of a state, in the scratch memory that the host gave a callback. */
static inline sk_scene sk_puzzle_scene(const sk_puzzle *puzzle, const gs_word *state,
                                       void *scratch) {
    return sk_scene_of(&puzzle->board, &puzzle->packing, state, scratch);
}

#endif
