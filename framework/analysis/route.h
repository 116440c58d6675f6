/* Shortest routes, traced back through the stored layers. No state carries a pointer to its parent.
 * Instead, each earlier layer is expanded again until one has a step of the right cost to the state
 * in hand. The smallest state that has such a step comes next, so the route does not depend on the
 * order in which the states were found. */
#ifndef GS_ANALYSIS_ROUTE_H
#define GS_ANALYSIS_ROUTE_H

#include "analysis/analysis.h"
#include "model/path.h"

/* Fills an empty path with a route to the smallest of the nearest goals. The search must have
 * reached a goal. */
void gs_find_route(const gs_analysis *analysis, gs_path *path);

/* Fills an empty path with a route to a state in the given layer. */
void gs_trace_route(const gs_analysis *analysis, const gs_word *end, size_t layer, gs_path *path);

#endif
