/* A cell is fatal if a move onto it can turn a state that can be won into one that cannot. */
#ifndef GS_LIBRARY_FATAL_H
#define GS_LIBRARY_FATAL_H

#include "library/job.h"

/* Fills in the answer's fatal cells, in reading order. The search stops after `max_states` states,
 * unless that is 0. */
void gs_find_fatal_cells(gs_job *job, uint64_t max_states);

#endif
