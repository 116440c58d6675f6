/* Threads that do a job together, and sleep between jobs. Member 0 is the calling thread. */
#ifndef GS_PARALLEL_THREAD_POOL_H
#define GS_PARALLEL_THREAD_POOL_H

#include "base/budget.h"
#include "base/error.h"

typedef struct gs_pool gs_pool;
typedef void gs_job(void *context, unsigned member);

/* NULL if out of memory or, with `error` set, if a thread could not start. */
gs_pool *gs_pool_start(unsigned size, gs_budget *budget, gs_error *error);

/* Ends the threads. Takes NULL too. */
void gs_pool_stop(gs_pool *crew);

/* Runs the job on every member, and returns when all have finished. */
void gs_pool_run(gs_pool *crew, gs_job *job, void *context);

/* Within a job: waits for every member. What each wrote before is then visible to all. */
void gs_pool_barrier(gs_pool *crew);

#endif
