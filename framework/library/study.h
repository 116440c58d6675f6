/* A puzzle maker's questions. They are about single moves, so they use a model that has every
 * state. */
#ifndef GS_LIBRARY_STUDY_H
#define GS_LIBRARY_STUDY_H

#include "library/job.h"

/* Names the farthest states of a finished exploration. */
void gs_name_farthest(gs_job *job, const gs_analysis *analysis);

/* Adds the count of solutions, the hardest state and the graph to a finished answer, as far as they
 * are asked for. */
void gs_study(gs_job *job);

#endif
