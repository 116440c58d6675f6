/* Finds the value of an expression. */
#ifndef KEYDOOR_EVALUATE_H
#define KEYDOOR_EVALUATE_H

#include "game.h"

/* A view holds what an expression can refer to. A part that it does not use may be left out. */
typedef struct {
    const kd_level *level;
    const kd_game *game;
    const gs_word *state;
    size_t cell, previous; /* the cell that a player is on or enters, and the one before it */
    int64_t direction, distance, cost;
    bool is_solvable;
    const kd_expression
        *fault; /* what overflowed or divided by zero; ranges.h rules that out in play */
} kd_view;

int64_t kd_evaluate(kd_view *view, const kd_expression *expression);

/* Evaluates an expression outside play, and reports a fault in it. */
bool kd_evaluate_once(gs_host *host, kd_view view, const kd_expression *expression, int64_t *value);

static inline bool kd_holds(kd_view *view, const kd_expression *condition) {
    return !condition || kd_evaluate(view, condition);
}

static inline kd_view kd_view_of(const kd_game *game, const gs_word *state, size_t cell) {
    return (kd_view){
        .level = &game->level, .game = game, .state = state, .cell = cell, .previous = cell};
}

#endif
