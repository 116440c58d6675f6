/* Finds the nearest soft-lock of a reducible model without visiting every state. */
#ifndef GS_LIBRARY_REDUCED_SOFTLOCK_H
#define GS_LIBRARY_REDUCED_SOFTLOCK_H

#include "library/job.h"

/* Fills in the answer's soft-lock. The model was prepared for soft-locks. */
void gs_find_softlock_by_reduction(gs_job *job, const gs_model *model);

#endif
