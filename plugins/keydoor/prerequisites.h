/* Finds which flags are sure to be set by the time that a player reaches a node: those of the tiles
 * that every way there passes, and of the keys to the doors that it passes. This is the usual
 * computation of dominators. It covers the first 128 flags, and takes other conditions to hold. */
#ifndef KEYDOOR_PREREQUISITES_H
#define KEYDOOR_PREREQUISITES_H

#include "contracted_graph.h"

typedef struct {
    kd_set *of_node; /* before the node is entered; every flag if it is out of reach */
    kd_set of_flag[KD_CHARACTERS]; /* once the flag is set, and so with the flag itself */
    kd_set of_goal;
} kd_prerequisites;

/* The game must have its contracted graph. `of_node` must have room for each node. */
void kd_find_prerequisites(const kd_game *game, kd_prerequisites *found);

#endif
