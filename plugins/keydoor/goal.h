/* Splits a level's goal into conditions that are quick to test, and tests them. */
#ifndef KEYDOOR_GOAL_H
#define KEYDOOR_GOAL_H

#include "game.h"

/* Fills in game->goal, and tells the host if it can never be met. Returns false on failure. */
bool kd_split_goal(gs_host *host, kd_game *game);

bool kd_meets_other_conditions(const kd_game *game, const gs_word *state, size_t cell);

/* Tests every condition but those on the player's cell and its symbol. */
static inline bool kd_meets_rest_of_goal(const kd_game *game, const gs_word *state, size_t cell) {
    const kd_goal *goal = &game->goal;
    for (size_t word = 0; word < goal->words; word++)
        if ((state[word] & goal->mask[word]) != goal->flags[word]) return false;
    return !goal->other_count || kd_meets_other_conditions(game, state, cell);
}

/* Tests the goal for a player on this cell. */
static inline bool kd_meets_goal(const kd_game *game, const gs_word *state, size_t cell) {
    const kd_goal *goal = &game->goal;
    return (!goal->cell || cell == goal->cell) &&
           (!goal->has_symbols ||
            kd_set_has(goal->symbols, (size_t)game->level.grid.tiles[cell])) &&
           kd_meets_rest_of_goal(game, state, cell);
}

#endif
