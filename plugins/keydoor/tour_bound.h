/* The lower bound on the moves that are left. It is the shortest tour of the errands that remain,
 * and then to an exit, on a map without doors. Only the order of the errands recalls the doors:
 * each comes after its prerequisites, and after enough keys for the doors among those.
 *
 * The tours of every subset are tabulated, as in Held and Karp's algorithm. If there are too many
 * errands for that, the table has those that lie farthest apart. */
#ifndef KEYDOOR_TOUR_BOUND_H
#define KEYDOOR_TOUR_BOUND_H

#include "game.h"

enum { KD_MOST_TOURED = 18 };

/* A tour is of errands that only one player can reach. Each row of its tables has an entry for each
 * errand, and then one for the end. */
struct kd_tour {
    size_t player;
    unsigned count;
    uint32_t flags[KD_MOST_TOURED];
    const uint32_t *distances; /* by node: to there */
    const uint32_t *rest;      /* by the subset that remains: from there on, if that comes next */
    const kd_tour *next;       /* The tours of a player follow each other. */
};

/* Sets game->tours, unless there is nothing to fetch or no room. The game must have its contracted
 * graph. `choices` is about how many things can be fetched in any order. Returns false on failure.
 */
bool kd_tabulate_tours(gs_host *host, kd_game *game, unsigned choices);

uint64_t kd_tour_bound(const kd_game *game, const gs_word *state);

#endif
