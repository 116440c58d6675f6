/* The floor of a level as a graph, and what can be known of it before any search. */
#ifndef SOKOBAN_BOARD_H
#define SOKOBAN_BOARD_H

#include "level.h"

/* The cells that the player could walk on are numbered from 1, in reading order. */
typedef uint32_t sk_square;

/* Stands for every wall. It is its own neighbour, so a step never needs a check. */
enum { SK_NO_SQUARE = 0 };

/* A distance that cannot be covered. */
#define SK_INFINITY UINT32_MAX

/* Arrays by square have an entry for SK_NO_SQUARE too. */
typedef struct {
    uint32_t square_count; /* with SK_NO_SQUARE */
    uint32_t box_count, goal_count;
    sk_square player;
    sk_square *boxes, *goals;  /* in order */
    sk_square (*neighbour)[4]; /* by square and direction */
    uint32_t *cell;            /* by square: its place in the level's grid */
    bool *is_goal;             /* by square */
    uint32_t *pushes_to_goal;  /* by square: for a lone box, to the nearest; or SK_FAR */
} sk_board;

/* Builds a board, which is freed with the case. False on failure. */
bool sk_board_build(gs_host *host, sk_board *board, const sk_level *level);

/* Whether a box on this square can never reach a goal. True of SK_NO_SQUARE. */
static inline bool sk_board_is_dead(const sk_board *board, sk_square square) {
    return board->pushes_to_goal[square] == SK_INFINITY;
}

#endif
