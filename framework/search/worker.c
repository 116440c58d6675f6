#include "base/machine.h"
#include "search/run.h"

enum { LARGEST_SLICE = 512, TIMED_PIECE = 16, BATCHES_A_LOOK = 16 };

void gs_run_stop(gs_run *run, gs_stop why) {
    int now = run->stop;
    while (now < (int)why && !atomic_compare_exchange_weak(&run->stop, &now, (int)why)) continue;
}

void gs_run_fault(gs_run *run, const char *how) {
    run->fault = how;
    gs_run_stop(run, GS_STOPPED_BY_ERROR);
}

/* One expansion may take nanoseconds or a good part of a second, so the slice follows the clock. */
static void watch_clock(gs_worker *worker) {
    gs_run *run = worker->run;
    gs_observer *observer = run->query->observer;
    double now = gs_now(), taken = now - worker->polled;
    worker->polled = now;
    if (taken < 0.001 && worker->slice < LARGEST_SLICE) worker->slice *= 2;
    else if (taken > 0.01) worker->slice = 1;
    if (run->query->deadline > 0 && now > run->query->deadline)
        gs_run_stop(run, GS_STOPPED_BY_TIME);
    if (worker->number == 0 && observer && observer->progress)
        observer->progress(observer, run->result->depth,
                           run->result->states + worker->tally.states * run->owners, now);
}

static bool is_timed(const gs_query *query) {
    return query->deadline > 0 || (query->observer && query->observer->progress);
}

bool gs_worker_poll(gs_worker *worker) {
    gs_run *run = worker->run;
    if (worker->expander.fault) gs_run_fault(run, worker->expander.fault);
    if (run->result->states + worker->tally.states > run->max_states)
        gs_run_stop(run, GS_STOPPED_BY_STATES);
    if (is_timed(run->query)) watch_clock(worker);
    return gs_run_going(run);
}

const uint64_t *gs_worker_locate(gs_worker *worker, const gs_word *states, size_t count) {
    gs_visited *visited = worker->run->visited;
    double deadline = worker->run->query->deadline;
    if (deadline > 0 && ++worker->batches % BATCHES_A_LOOK == 0 && gs_now() > deadline)
        gs_run_stop(worker->run, GS_STOPPED_BY_TIME);
    if (!gs_run_going(worker->run)) return NULL;
    const char *fault = NULL;
    const uint64_t *keys =
        visited->backend->compute_keys(visited, states, count, worker->keys, &fault);
    if (!keys) gs_run_fault(worker->run, fault);
    return keys;
}

void gs_worker_admit(gs_worker *worker, const uint64_t *keys, const gs_word *states, size_t count) {
    gs_run *run = worker->run;
    if (!count || !gs_run_going(run)) return;
    gs_word *fresh = gs_buffer_room(&worker->next, count * run->state_size);
    if (!gs_run_fits(run, fresh != NULL)) return;
    size_t found = run->visited->backend->insert(run->visited, keys, states, count, fresh);
    if (!gs_run_fits(run, found != GS_INSERT_FAILED) || worker->recalling) return;
    worker->next.size += found * run->state_size;
    worker->tally.states += found;
    if (run->tests_states) worker->tally.accepted += gs_model_accepted(run->model, fresh, found);
}

static void take(void *context, const gs_word *states, size_t count, uint64_t cost) {
    (void)cost;
    gs_worker *worker = context;
    const uint64_t *keys = gs_worker_locate(worker, states, count);
    if (!keys) return;
    if (!worker->recalling && !worker->expander.starting) worker->tally.transitions += count;
    if (worker->run->owners > 1) gs_exchange_deal(worker, keys, states, count);
    else gs_worker_admit(worker, keys, states, count);
}

static size_t claim(const gs_run *run, gs_worker *part, size_t count) {
    if (run->owners > 1)
        return atomic_fetch_add_explicit(&part->claimed, count, memory_order_relaxed);
    size_t first = atomic_load_explicit(&part->claimed, memory_order_relaxed);
    atomic_store_explicit(&part->claimed, first + count, memory_order_relaxed);
    return first;
}

void gs_worker_expand(gs_worker *worker) {
    gs_run *run = worker->run;
    /* A plugin's loop cannot be interrupted, so under a time limit it is given little at once. */
    size_t piece = run->query->deadline > 0 ? TIMED_PIECE : LARGEST_SLICE;
    for (unsigned turn = 0; turn < run->worker_count; turn++) {
        gs_worker *part = turn ? run->workers[(worker->number + turn) % run->worker_count] : worker;
        const gs_word *states = part->current.data;
        size_t count = part->current.size / run->state_size, end = 0;
        while (end < count && gs_worker_poll(worker)) {
            size_t first = claim(run, part, worker->slice);
            end = first + worker->slice < count ? first + worker->slice : count;
            for (; first < end && gs_run_going(run); first += piece)
                gs_expander_expand(&worker->expander, states + first * run->model->words,
                                   end - first < piece ? end - first : piece);
        }
    }
    gs_expander_drain(&worker->expander);
}

gs_worker *gs_worker_make(gs_run *run, unsigned number) {
    gs_worker *worker = gs_budget_alloc(run->budget, sizeof *worker);
    if (!worker) return NULL;
    worker->run = run;
    worker->number = number;
    worker->previous = worker->current = worker->next = gs_buffer_in(run->budget);
    worker->slice = is_timed(run->query) ? 1 : LARGEST_SLICE;
    if (gs_expander_open(&worker->expander, run->model, run->budget, take, worker))
        worker->keys = gs_budget_alloc(run->budget, worker->expander.batch_size * sizeof(uint64_t));
    if (worker->keys) return worker;
    gs_worker_free(worker);
    return NULL;
}

void gs_worker_free(gs_worker *worker) {
    if (!worker) return;
    gs_budget *budget = worker->run->budget;
    gs_budget_free(budget, worker->keys, worker->expander.batch_size * sizeof(uint64_t));
    gs_expander_close(&worker->expander);
    gs_buffer_free(&worker->previous);
    gs_buffer_free(&worker->current);
    gs_buffer_free(&worker->next);
    gs_budget_free(budget, worker, sizeof *worker);
}
