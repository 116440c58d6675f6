/* Threads that do a job together, and sleep between jobs. Member 0 is the calling thread. */
#ifndef GS_SEARCH_CREW_H
#define GS_SEARCH_CREW_H

#include "base/budget.h"
#include "base/error.h"

typedef struct gs_crew gs_crew;
typedef void gs_job(void *context, unsigned member);

/* NULL if out of memory or, with `error` set, if a thread could not start. */
gs_crew *gs_crew_start(unsigned size, gs_budget *budget, gs_error *error);

/* Ends the threads. Takes NULL too. */
void gs_crew_stop(gs_crew *crew);

/* Runs the job on every member, and returns when all have finished. */
void gs_crew_run(gs_crew *crew, gs_job *job, void *context);

/* Within a job: waits for every member. What each wrote before is then visible to all. */
void gs_crew_meet(gs_crew *crew);

#endif
