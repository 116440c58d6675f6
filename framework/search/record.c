#include "search/run.h"

static bool is_goal(const gs_run *run, const gs_word *state) {
    return run->model->plugin->is_goal(run->model->instance, state);
}

static gs_tally collect_tallies(gs_run *run) {
    gs_tally sum = {0};
    for (unsigned number = 0; number < run->worker_count; number++) {
        gs_worker *worker = run->workers[number];
        if (worker->expander.fault) gs_run_fault(run, worker->expander.fault);
        sum.states += worker->tally.states;
        sum.accepted += worker->tally.accepted;
        sum.transitions += worker->tally.transitions;
        worker->tally = (gs_tally){0};
    }
    run->own_states += sum.states;
    gs_exchange_tally(run, &sum);
    return sum;
}

/* The oldest layer's memory is used again for the next. */
static void turn_over(gs_worker *worker) {
    if (worker->run->may_forget) gs_buffer_swap(&worker->previous, &worker->current);
    gs_buffer_swap(&worker->current, &worker->next);
    worker->next.size = 0;
    atomic_store_explicit(&worker->claimed, 0, memory_order_relaxed);
}

static void keep_and_show(gs_run *run, uint64_t depth) {
    gs_observer *observer = run->query->observer;
    bool kept = run->keeps_history && gs_run_fits(run, gs_history_begin(&run->history, depth));
    bool shown = observer && observer->states;
    for (unsigned number = 0; (kept || shown) && number < run->worker_count; number++) {
        const gs_buffer *part = &run->workers[number]->current;
        size_t count = part->size / run->state_size;
        if (kept) kept = gs_run_fits(run, gs_history_add(&run->history, part->data, count));
        if (shown && count) observer->states(observer, part->data, count);
    }
}

/* Takes the goals out of the current layer, since play ends there, and notes the smallest. */
static bool remove_goals(gs_run *run) {
    size_t words = run->model->words;
    bool found = false;
    for (unsigned number = 0; number < run->worker_count; number++) {
        gs_buffer *part = &run->workers[number]->current;
        size_t count = part->size / run->state_size;
        part->size = 0;
        for (size_t i = 0; i < count; i++) {
            const gs_word *state = (gs_word *)part->data + i * words;
            if (!is_goal(run, state)) {
                gs_state_copy((gs_word *)part->data + part->size / sizeof(gs_word), state, words);
                part->size += run->state_size;
            } else if (!run->solved && (!found || gs_state_compare(state, run->goal, words) < 0)) {
                gs_state_copy(run->goal, state, words);
                found = true;
            }
        }
    }
    return found;
}

/* Returns whether to go on. */
static bool meet_goals(gs_run *run, uint64_t depth) {
    bool found = run->keeps_history && remove_goals(run);
    if (run->solved) return true;
    if (run->keeps_history) {
        if (!gs_exchange_smallest(run, run->goal, found) && gs_run_going(run))
            gs_run_fault(run, "is_goal gave different answers for the same state");
        run->goal_layer = GS_COUNT(run->history.layers, gs_layer) - 1;
    }
    run->solved = true;
    run->result->answer = depth;
    return run->query->softlocks;
}

bool gs_record_layer(gs_run *run, uint64_t depth, uint64_t *size) {
    gs_tally tally = collect_tallies(run);
    gs_result *result = run->result;
    result->states += tally.states;
    result->transitions += tally.transitions;
    *size = tally.states;
    /* A limit that falls in the layer where a goal was met takes nothing from the distance. */
    bool settled = run->seeks_goal && tally.accepted && !run->keeps_history;
    if (settled && run->stop != GS_STOPPED_BY_ERROR) run->stop = GS_NOT_STOPPED;
    if (!gs_run_going(run)) return false;
    for (unsigned number = 0; number < run->worker_count; number++) turn_over(run->workers[number]);
    if (!tally.states) return true;

    result->depth = depth;
    run->depth_states += tally.states;
    keep_and_show(run, depth);
    if (!run->seeks_goal) result->answer += tally.accepted;
    if (!run->seeks_goal || !tally.accepted) return true;
    *size -= tally.accepted;
    return meet_goals(run, depth);
}

void gs_record_depth(gs_run *run) {
    gs_observer *observer = run->query->observer;
    uint64_t depth = run->result->depth, count = run->depth_states;
    run->depth_states = 0;
    /* A search that starts again on another back end does not repeat itself. */
    if (!count || !observer || !observer->layer || depth < run->layers_shown) return;
    run->layers_shown = depth + 1;
    gs_run_stop(run, observer->layer(observer, depth, count));
}
