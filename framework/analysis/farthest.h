/* The states of the last layer of an exploration. */
#ifndef GS_ANALYSIS_FARTHEST_H
#define GS_ANALYSIS_FARTHEST_H

#include "analysis/analysis.h"

/* Fills an empty buffer with the smallest of them, in order, and at most `most`. The search must
 * have kept its last layers. */
void gs_find_farthest(const gs_analysis *analysis, uint64_t most, gs_buffer *states);

#endif
