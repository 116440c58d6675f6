/* Shortcuts worked out in advance. A trip is a chain of corridors, with the flags that let a player
 * pass the places on the way. Every trip is kept unless another to the same place is no longer and
 * asks no more, so on a map with loops there may be several, and the list is exact in every state.
 */
#ifndef KEYDOOR_CONDITIONAL_PATHS_H
#define KEYDOOR_CONDITIONAL_PATHS_H

#include "contracted_graph.h"

struct kd_path {
    gs_word mask, required; /* it is open if the tested flags are as wanted */
    uint32_t to, length;
};

/* Gives each place its trips, shortest first for each end, and sets game->has_trips; unless the
 * flags do not fit a word, or the trips are too many. False on failure. */
bool kd_precompute_paths(gs_host *host, kd_game *game);

#endif
