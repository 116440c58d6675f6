/* Finds exactly which cells a player can get to, from the states that the host visits. */
#ifndef KEYDOOR_CENSUS_H
#define KEYDOOR_CENSUS_H

#include "reach.h"

#include <gridsearch/explain.h>

/* Replaces the marks of a hopeful flood with exact ones, unless there are too many states.
 * `*is_exact` says which. Returns false on failure. */
bool kd_take_census(gs_host *host, const kd_game *game, gs_story *story, kd_reach *reach,
                    bool *is_exact);

#endif
