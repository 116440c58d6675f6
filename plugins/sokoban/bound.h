/* A lower bound on the moves that are left: the fewest pushes that give each box a goal of its own,
 * if no box were in another's way. A push lowers it by 1 at most, so it is consistent. */
#ifndef SOKOBAN_BOUND_H
#define SOKOBAN_BOUND_H

#include "packing.h"

typedef struct {
    /* By goal and square. NULL on a level too large for it, where boxes may share a goal. */
    uint32_t *pushes;
} gs_bound;

/* Measures a board that has as many goals as boxes. The result is freed with the case. False on
 * failure, or once the case is stopped. */
bool gs_bound_prepare(gs_host *host, gs_bound *bound, const gs_board *board);

/* The bytes of scratch memory that gs_bound_of needs: a multiple of 8. */
size_t gs_bound_size(const gs_bound *bound, const gs_board *board);

/* The bound for boxes that are in order, or GS_UNREACHABLE. The scratch memory must begin as zeros
 * and have no other use: it keeps the last matching, which changes the speed but not the result. */
uint64_t gs_bound_of(const gs_bound *bound, const gs_board *board, const gs_square *boxes,
                     void *scratch);

#endif
