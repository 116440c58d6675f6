/* The table of search algorithms. */
#ifndef GS_SEARCH_ALGORITHMS_H
#define GS_SEARCH_ALGORITHMS_H

#include "search/algorithm.h"

/* Returns the most preferred algorithm that can serve the query, or NULL if none can. */
const gs_algorithm *gs_choose_algorithm(const gs_model *model, const gs_query *query);

#endif
