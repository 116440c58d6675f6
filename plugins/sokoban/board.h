/* The floor of a level as a graph, and what can be known of it before any search. */
#ifndef SOKOBAN_BOARD_H
#define SOKOBAN_BOARD_H

#include "level.h"

/* The cells that the player could walk on are numbered from 1, in reading order. */
typedef uint32_t gs_square;

/* Stands for every wall. It is its own neighbour, so a step never needs a check. */
enum { GS_NO_SQUARE = 0 };

/* A distance that cannot be covered. */
#define GS_FAR UINT32_MAX

/* Arrays by square have an entry for GS_NO_SQUARE too. */
typedef struct {
    uint32_t square_count; /* with GS_NO_SQUARE */
    uint32_t box_count, goal_count;
    gs_square player;
    gs_square *boxes, *goals;  /* in order */
    gs_square (*neighbour)[4]; /* by square and direction */
    uint32_t *cell;            /* by square: its place in the level's grid */
    bool *is_goal;             /* by square */
    uint32_t *pushes_to_goal;  /* by square: for a lone box, to the nearest; or GS_FAR */
} gs_board;

/* Builds a board, which is freed with the case. False on failure. */
bool gs_board_build(gs_host *host, gs_board *board, const gs_level *level);

/* Whether a box on this square can never reach a goal. True of GS_NO_SQUARE. */
static inline bool gs_board_is_dead(const gs_board *board, gs_square square) {
    return board->pushes_to_goal[square] == GS_FAR;
}

#endif
