/* For a case without a route, the picture shows the start and the cells that can be reached.
 * Finding those may take much longer than the answer did, so it is a stage of its own. */
#ifndef GS_LIBRARY_REACH_H
#define GS_LIBRARY_REACH_H

#include "library/job.h"

/* Adds them to the answer's picture, if it needs them. */
void gs_draw_reach(gs_job *job);

#endif
