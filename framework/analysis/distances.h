/* The least cost from each state of a graph to a goal. */
#ifndef GS_ANALYSIS_DISTANCES_H
#define GS_ANALYSIS_DISTANCES_H

#include "analysis/state_graph.h"

/* The graph must have its costs. Returns the distances by state, with GS_UNREACHABLE for one that
 * is lost. They are in the graph's arena. Returns NULL if the monitor has stopped. */
const uint64_t *gs_find_distances(const gs_analysis *analysis, gs_state_graph *graph);

/* Gives the smallest of the states that are farthest from a goal, and not lost. Returns false if
 * all are lost, or if the monitor has stopped. The search must have had the objective GS_VISIT_ALL.
 */
bool gs_find_hardest(const gs_analysis *analysis, gs_word *state, uint64_t *cost);

#endif
