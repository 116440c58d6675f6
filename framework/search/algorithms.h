/* The table of search algorithms. */
#ifndef GS_SEARCH_ALGORITHMS_H
#define GS_SEARCH_ALGORITHMS_H

#include "search/algorithm.h"

/* Returns the name as the table spells it, or NULL if no algorithm has it. */
const char *gs_algorithm_named(const char *name);

typedef struct {
    const gs_algorithm *algorithm;
    const char *obstacle; /* the reason, if there is no algorithm */
} gs_choice;

/* Chooses the algorithm that the query names, or else the most preferred one that can serve it. In
 * the second case `on_backend` passes over those that have a visited set of their own. */
gs_choice gs_choose_algorithm(const gs_model *model, const gs_query *query, bool on_backend);

#endif
