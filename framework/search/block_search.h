/* What the two algorithms that search by blocks have in common. */
#ifndef GS_SEARCH_BLOCK_SEARCH_H
#define GS_SEARCH_BLOCK_SEARCH_H

#include "model/block_model.h"
#include "model/expander.h"
#include "search/algorithm.h"

/* Returns why neither can serve a query, or NULL. */
const char *gs_block_obstacle(const gs_model *model, const gs_query *query);

/* Builds the plugin's tables, opens an expander of blocks, and gives its consumer the block of each
 * start. `gates` may be NULL. A start that is behind a gate is given at once, because the algorithm
 * asks the plugin which lanes are open. Close the expander even if the monitor has stopped. */
void gs_block_search_begin(const gs_task *task, gs_expander *expander, gs_gates *gates,
                           gs_consumer *consume, void *context);

#endif
