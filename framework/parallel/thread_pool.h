/* A pool of threads that run one job together, and sleep between jobs. The calling thread is number
 * 0 in the pool. */
#ifndef GS_PARALLEL_THREAD_POOL_H
#define GS_PARALLEL_THREAD_POOL_H

#include "base/budget.h"
#include "base/error.h"

typedef struct gs_pool gs_pool;
typedef void gs_job(void *context, unsigned thread);

/* Returns NULL if out of memory. If a thread cannot start, it sets `error` and returns NULL. If
 * `error` is NULL, it returns a smaller pool instead. */
gs_pool *gs_pool_start(unsigned size, gs_budget *budget, gs_error *error);

unsigned gs_pool_size(const gs_pool *pool);

/* Ends the threads. The pool may be NULL. */
void gs_pool_stop(gs_pool *pool);

/* Runs the job on every thread, and returns when all have finished. */
void gs_pool_run(gs_pool *pool, gs_job *job, void *context);

/* Within a job, waits for every thread. Whatever each wrote before is then visible to all. */
void gs_pool_barrier(gs_pool *pool);

#endif
