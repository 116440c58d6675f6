/* What the rules in keys9328.c share with their faster form in blocks.c. */
#ifndef KEYS9328_H
#define KEYS9328_H

#include <gridsearch/grid.h>

#define KEYS "abcdefghijklmnopqrstuvwxyz"
#define DOORS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

typedef struct {
    gs_grid grid;
    uint32_t keys_held;              /* from the outset */
    bool is_open[128], is_door[128]; /* by tile */
} building;

extern const gs_blocks building_blocks;

#endif
