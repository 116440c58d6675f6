/* One search in progress: what the engine's files share. Nothing outside search/ includes this.
 *
 *   search.c    chooses the back end, and turns a run into a result
 *   layers.c    the loop for unit and gated steps
 *   weighted.c  the loop for weighted steps and lower bounds
 *   record.c    what both loops do with a finished layer
 *   worker.c    one thread's part: expand, then admit
 *   exchange.c  hands states to their owners, among threads or ranks
 *   route.c, softlock.c  work on the history afterwards */
#ifndef GS_SEARCH_RUN_H
#define GS_SEARCH_RUN_H

#include "model/expander.h"
#include "parallel/thread_pool.h"
#include "search/driver.h"
#include "search/layer_store.h"

#include <stdalign.h>

typedef struct gs_run gs_run;

/* Counts for the layer being built. */
typedef struct {
    uint64_t stop; /* a gs_stop */
    uint64_t states, accepted, transitions;
} gs_tally;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): `claimed` has a line to itself */
typedef struct {
    alignas(64) gs_run *run;
    unsigned number;
    gs_expander expander;
    uint64_t *keys;                    /* for a batch */
    gs_buffer previous, current, next; /* this worker's part of three layers */
    gs_tally tally;
    bool recalling; /* the states being admitted are old ones, marked again after forgetting */
    size_t slice;   /* the states to expand between looks at the clock */
    double polled;
    unsigned batches; /* located so far */

    /* A parcel for each owner, twice: threads fill one side while the other is being read, and
     * ranks send the first and receive the second. */
    gs_mailbox *parcels[2];
    unsigned side, signals[2];
    uint64_t bytes_sent;

    alignas(64) atomic_size_t claimed; /* of `current`, by whichever worker is free */
} gs_worker;

struct gs_run {
    const gs_model *model;
    const gs_query *query;
    gs_budget *budget;
    gs_result *result;
    gs_error *error;
    gs_visited *visited;
    size_t state_size;
    uint64_t max_states;
    bool seeks_goal, tests_states, keeps_history, may_forget;

    gs_worker *first; /* the calling thread's; NULL if it could not be made */
    gs_worker **workers;
    unsigned worker_count;
    gs_pool *crew;
    unsigned owners;    /* those who share the present layer: threads, ranks, or just one */
    size_t parcel_size; /* in states */

    gs_history history;
    gs_word *goal; /* the smallest in the first layer that has any */
    size_t goal_layer;
    bool solved;
    uint64_t own_states, bytes_sent, layers_shown;
    uint64_t depth_states; /* so far at result->depth, which weighted steps reach in parts */

    atomic_int stop; /* a gs_stop */
    const char *_Atomic fault;
};

/* ---- worker.c */

/* Any thread may stop the run. The weightier reason is kept. */
void gs_run_stop(gs_run *run, gs_stop why);
void gs_run_fault(gs_run *run, const char *how);

static inline bool gs_run_going(const gs_run *run) {
    return atomic_load_explicit(&run->stop, memory_order_relaxed) == GS_NOT_STOPPED;
}

/* Passes `succeeded` through, and stops the run for lack of memory if it is false. */
static inline bool gs_run_fits(gs_run *run, bool succeeded) {
    if (!succeeded) gs_run_stop(run, GS_STOPPED_BY_MEMORY);
    return succeeded;
}

/* NULL if out of memory. Its expander admits all that it is given into the next layer, until a
 * later phase of the run sets a taker of its own. */
gs_worker *gs_worker_make(gs_run *run, unsigned number);
void gs_worker_free(gs_worker *worker);

/* Looks at the clock, the limits and the plugin's conduct. False if the run has stopped. */
bool gs_worker_poll(gs_worker *worker);

/* The keys of up to a batch of states. NULL if the run has stopped. Since a slice, or one state,
 * may have any number of successors, this too looks at the clock now and then. */
const uint64_t *gs_worker_locate(gs_worker *worker, const gs_word *states, size_t count);

/* Marks states that this worker owns, and adds the new ones to the next layer. */
void gs_worker_admit(gs_worker *worker, const uint64_t *keys, const gs_word *states, size_t count);

/* Expands whatever is unclaimed of the current layer, its own part first. */
void gs_worker_expand(gs_worker *worker);

/* ---- exchange.c */

/* False if out of memory. Close it either way. */
bool gs_exchange_open(gs_worker *worker, unsigned owners);
void gs_exchange_close(gs_worker *worker, unsigned owners);

/* Sends states to their owners, who admit them. Every owner then calls `finish`. */
void gs_exchange_deal(gs_worker *worker, const uint64_t *keys, const gs_word *states, size_t count);
void gs_exchange_finish(gs_worker *worker);

/* Sums a tally over the ranks, and has them agree on whether to stop. False if stopped. */
bool gs_exchange_tally(gs_run *run, gs_tally *tally);

/* Leaves in `state` the smallest that any rank found. False if none did, or if stopped. */
bool gs_exchange_smallest(gs_run *run, gs_word *state, bool found);

/* ---- record.c */

/* Makes the layer just built the current one, and counts it, keeps it and tests it for goals.
 * Gives the number of states to expand, and returns whether to go on. */
bool gs_record_layer(gs_run *run, uint64_t depth, uint64_t *size);

/* Reports the depth last recorded as finished. */
void gs_record_depth(gs_run *run);

/* ---- layers.c, weighted.c: each returns when the question is settled or the run has stopped. */

static inline bool gs_run_bounded(const gs_run *run) {
    return run->seeks_goal && !run->query->softlocks && gs_model_has_bound(run->model);
}

/* With unit steps a bound does not change the route, which is then that of a cluster too. For that,
 * every state on any shortest route has to be visited before the goal. */
static inline bool gs_run_visits_all_routes(const gs_run *run) {
    return run->query->route && gs_run_bounded(run) && !(run->model->space.flags & GS_WEIGHTED);
}

void gs_run_layers(gs_run *run);
void gs_run_weighted(gs_run *run);

/* ---- route.c, softlock.c: each may stop the run. */

void gs_trace_route(gs_run *run, const gs_word *end, size_t layer, gs_path *path);
void gs_find_softlock(gs_run *run);

#endif
