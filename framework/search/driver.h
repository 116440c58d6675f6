/* The driver runs a search. It chooses the algorithm and the back end, calls the algorithm's `step`
 * until the query is answered, and looks after limits, cancelling and progress between the steps.
 * It prints nothing, and keeps no global state. */
#ifndef GS_SEARCH_DRIVER_H
#define GS_SEARCH_DRIVER_H

#include "base/monitor.h"
#include "search/query.h"

/* Searches a model. Some algorithm must be able to serve the query; see gs_choose_algorithm. If the
 * monitor has stopped afterwards, the query was not answered, and the result says only how far the
 * search got. Free the result's store either way. */
void gs_search(const gs_model *model, const gs_query *query, gs_budget *budget, gs_monitor *monitor,
               gs_result *result);

#endif
