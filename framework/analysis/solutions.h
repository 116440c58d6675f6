/* Counts the different sequences of states that are cheapest solutions. */
#ifndef GS_ANALYSIS_SOLUTIONS_H
#define GS_ANALYSIS_SOLUTIONS_H

#include "analysis/analysis.h"

/* A count past 2^63 - 1 is the first of these. A cycle of free steps makes it the second. */
#define GS_TOO_MANY_SOLUTIONS (GS_MAX_DEPTH + 1)
#define GS_ENDLESS_SOLUTIONS UINT64_MAX

/* The search must have reached a goal, and have kept all routes. */
uint64_t gs_count_solutions(const gs_analysis *analysis);

#endif
