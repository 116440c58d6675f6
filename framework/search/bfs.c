/* Breadth-first search: the one loop that a lone thread, a crew of threads and the ranks of a
 * cluster all run. It is at the bottom of the file. */
#include "base/machine.h"
#include "search/run.h"

enum {
    /* Layers worth sharing, in states for each thread. A bitset that states index directly works so
     * fast that handing them over costs about what it saves, until it or the layers outgrow the
     * cache. */
    SHARE_FROM = 2048,
    SHARE_DIRECT_FROM = 65536,
    CACHED_INDEXES = 1 << 28,
    FORGET_FROM = 1 << 15,
    FORGET_EAGERLY_FROM = 1 << 24,
};

typedef struct {
    gs_run *run;
    unsigned threads; /* wanted; 0 until it matters */
    gs_gates gates;

    /* Frontier search: if every step can be undone, a successor is either new or in one of the last
     * two layers, so the visited set may forget the others. */
    bool forget_now;
    uint64_t held, most_held, previous_size;
} loop;

static void release_gated(gs_worker *worker, gs_gates *gates) {
    if (!gates->gates || !gs_run_fits(worker->run, !gates->out_of_memory)) return;
    gs_expander_pass(&worker->expander, gates->released.data,
                     gates->released.size / worker->run->state_size);
    gates->released.size = 0;
}

/* Empties the worker's shards, and marks the last two layers again. */
static void forget_old_layers(gs_worker *worker) {
    gs_run *run = worker->run;
    bool alone = run->owners == 1;
    if (run->query->cluster)
        run->visited->backend->clear(run->visited, run->query->cluster->rank, run->owners);
    else run->visited->backend->clear(run->visited, worker->number, run->owners);
    worker->recalling = true;
    for (unsigned number = 0; number < run->worker_count; number++) {
        const gs_worker *part = run->workers[number];
        if (part != worker && !alone) continue;
        gs_expander_pass(&worker->expander, part->previous.data,
                         part->previous.size / run->state_size);
        gs_expander_pass(&worker->expander, part->current.data,
                         part->current.size / run->state_size);
    }
    gs_exchange_finish(worker);
    worker->recalling = false;
}

/* One worker's part in building the next layer. */
static void advance(void *context, unsigned number) {
    loop *self = context;
    gs_worker *worker = self->run->workers[number];
    if (self->forget_now) forget_old_layers(worker);
    gs_worker_expand(worker);
    release_gated(worker, &self->gates);
    gs_exchange_finish(worker);
}

/* Forgetting costs a pass over the table and two layers, so it waits until it frees enough. */
static void plan_forgetting(loop *self, uint64_t size) {
    uint64_t needed = self->previous_size + size;
    self->previous_size = size;
    self->held += size;
    if (self->held > self->most_held) self->most_held = self->held;
    uint64_t spare = self->held < FORGET_EAGERLY_FROM ? needed : needed / 3;
    self->forget_now = self->run->may_forget && self->held >= FORGET_FROM &&
                       self->held >= needed + spare && self->held >= self->most_held / 2;
    if (self->forget_now) self->held = needed;
}

static void dismiss_crew(loop *self) {
    gs_run *run = self->run;
    gs_pool_stop(run->crew);
    run->crew = NULL;
    if (run->workers == &run->first) return;
    for (unsigned number = 0; number < self->threads && run->workers[number]; number++) {
        gs_exchange_close(run->workers[number], self->threads);
        if (number) gs_worker_free(run->workers[number]);
    }
    gs_budget_free(run->budget, run->workers, self->threads * sizeof(gs_worker *));
    run->workers = &run->first;
    run->worker_count = 1;
}

/* Without the memory for threads, the search goes on alone. */
static void hire_crew(loop *self) {
    gs_run *run = self->run;
    gs_worker **workers = gs_budget_alloc(run->budget, self->threads * sizeof(gs_worker *));
    bool ready = workers != NULL;
    if (ready) run->workers = workers;
    for (unsigned number = 0; ready && number < self->threads; number++) {
        workers[number] = number ? gs_worker_make(run, number) : run->first;
        ready = workers[number] && gs_exchange_open(workers[number], self->threads);
    }
    if (ready && run->visited->backend->share(run->visited, self->threads))
        run->crew = gs_pool_start(self->threads, run->budget, run->error);
    if (run->crew) {
        run->worker_count = run->result->threads = self->threads;
        return;
    }
    if (run->error->status != GS_OK) gs_run_stop(run, GS_STOPPED_BY_ERROR);
    dismiss_crew(self);
    self->threads = 1;
}

static bool worth_sharing(loop *self, uint64_t size) {
    gs_run *run = self->run;
    bool direct = run->visited->backend->needs_index && run->visited->keys_suffice &&
                  run->model->space.index_count < CACHED_INDEXES;
    uint64_t from = 2 * (uint64_t)(direct ? SHARE_DIRECT_FROM : SHARE_FROM);
    if (size < (run->query->threads_from ? run->query->threads_from : from)) return false;
    if (!self->threads) self->threads = gs_usable_cores("");
    if (self->threads > GS_MAX_THREADS) self->threads = GS_MAX_THREADS;
    if (!run->query->threads_from && size < (uint64_t)self->threads * SHARE_FROM / 4) return false;
    if (self->threads > 1 && !run->crew) hire_crew(self);
    return run->crew != NULL;
}

static bool begin(loop *self) {
    gs_run *run = self->run;
    const gs_query *query = run->query;
    const gs_space *space = &run->model->space;
    self->threads = query->cluster || space->gate_count ? 1 : query->threads;
    run->may_forget = space->flags & GS_REVERSIBLE && run->visited->backend->clear &&
                      !space->gate_count && !run->keeps_history && !query->keep_visited;
    run->owners = query->cluster ? query->cluster->size : 1;
    if (space->gate_count) run->first->expander.gates = &self->gates;
    gs_run_fits(run,
                (run->owners == 1 || gs_exchange_open(run->first, run->owners)) &&
                    (!space->gate_count || gs_gates_make(&self->gates, run->model, run->budget)));
    return gs_exchange_tally(run, &(gs_tally){0});
}

static void end(loop *self) {
    gs_run *run = self->run;
    dismiss_crew(self);
    gs_exchange_close(run->first, run->owners);
    gs_gates_free(&self->gates);
    run->first->expander.gates = NULL;
    run->owners = 1;
}

static void visit_layers(loop *self) {
    gs_run *run = self->run;
    if (gs_cluster_leads(run->query->cluster)) gs_expander_start(&run->first->expander);
    release_gated(run->first, &self->gates);
    gs_exchange_finish(run->first);

    uint64_t size;
    for (uint64_t depth = 0; gs_record_layer(run, depth, &size) && size; depth++) {
        gs_record_depth(run);
        if (depth == run->query->max_depth) {
            if (!run->query->explore) gs_run_stop(run, GS_STOPPED_BY_DEPTH);
            return;
        }
        plan_forgetting(self, size);
        if (worth_sharing(self, size)) {
            run->owners = self->threads;
            gs_pool_run(run->crew, advance, self);
            run->owners = 1;
        } else advance(self, 0);
    }
}

void gs_run_layers(gs_run *run) {
    loop self = {.run = run};
    if (begin(&self)) visit_layers(&self);
    end(&self);
}
