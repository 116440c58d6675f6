/* The floor of a level as a graph, with the goal distances and dead squares that are computed
 * before the search. */
#ifndef SOKOBAN_BOARD_H
#define SOKOBAN_BOARD_H

#include "level.h"

/* The cells that the player could walk on are numbered from 1, in reading order. */
typedef uint32_t sk_square;

/* This square stands for every wall. It is its own neighbour, so looking up a neighbour never needs
 * a bounds check. */
enum { SK_NO_SQUARE = 0 };

/* The distance to a square that cannot be reached. */
#define SK_INFINITY UINT32_MAX

/* The arrays that are indexed by square have an entry for SK_NO_SQUARE too. */
typedef struct {
    uint32_t square_count; /* including SK_NO_SQUARE */
    uint32_t box_count, goal_count;
    sk_square player;
    sk_square *boxes, *goals;  /* in ascending order */
    sk_square (*neighbour)[4]; /* by square and direction */
    uint32_t *cell;            /* by square: its cell in the level's grid */
    bool *is_goal;             /* by square */
    uint32_t *pushes_to_goal;  /* by square: a lone box to its nearest goal, or SK_INFINITY */
    bool *is_within_reach;     /* by square: a lone box can be pushed here from where one starts */
} sk_board;

/* Builds a board, which is freed with the case. Returns false on failure. */
bool sk_board_build(gs_host *host, sk_board *board, const sk_level *level);

/* Returns whether a square is dead: a box on it can never reach a goal. SK_NO_SQUARE is dead. */
static inline bool sk_board_is_dead(const sk_board *board, sk_square square) {
    return board->pushes_to_goal[square] == SK_INFINITY;
}

#endif
