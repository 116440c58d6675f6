/* A route needs no parent pointers. Walking back from its end, each earlier layer is expanded again
 * until one has a step to the state in hand, at the right cost; its smallest such state is next. */
#include "base/arena.h"
#include "search/run.h"

#include <stdlib.h>

enum { SLICE = 256 };

typedef struct {
    gs_run *run;
    gs_word *target, *best;
    uint64_t cost; /* of the step sought */
    bool hit;
} tracer;

/* Free of branches, so that it is vectorised: `x - 1 & ~x` has its top bit set only for 0. */
static bool contains(const gs_word *states, size_t count, gs_word wanted) {
    gs_word signs[4] = {0};
    size_t i = 0;
    for (; i + 4 <= count; i += 4)
        for (size_t lane = 0; lane < 4; lane++)
            signs[lane] |= ((states[i + lane] ^ wanted) - 1) & ~(states[i + lane] ^ wanted);
    for (; i < count; i++) signs[0] |= ((states[i] ^ wanted) - 1) & ~(states[i] ^ wanted);
    return (signs[0] | signs[1] | signs[2] | signs[3]) >> 63;
}

static void take(void *context, const gs_word *states, size_t count, uint64_t cost) {
    tracer *self = context;
    size_t words = self->run->model->words;
    if (cost != self->cost) return;
    if (words == 1) self->hit |= contains(states, count, *self->target);
    else
        for (size_t i = 0; i < count; i++)
            self->hit |= gs_state_compare(states + i * words, self->target, words) == 0;
}

static bool lead_to_target(tracer *self, const gs_word *states, size_t count) {
    self->hit = false;
    gs_expander_expand(&self->run->first->expander, states, count);
    gs_expander_drain(&self->run->first->expander);
    return self->hit;
}

/* Leaves in `best` the smallest state that leads to the target, of the layer's and any `found`
 * before. Returns whether there is one. */
static bool search_layer(tracer *self, const gs_layer *layer, bool found) {
    gs_run *run = self->run;
    size_t words = run->model->words;
    gs_word room[SLICE];
    for (size_t done = 0, count; done < layer->count && gs_worker_poll(run->first); done += count) {
        count = run->first->slice < SLICE ? run->first->slice : SLICE;
        if (count > layer->count - done) count = layer->count - done;
        const gs_word *states = gs_history_read(&run->history, layer->first + done, count, room);
        if (!lead_to_target(self, states, count)) continue;
        for (const gs_word *state = states; state < states + count * words; state += words)
            if ((!found || gs_state_compare(state, self->best, words) < 0) &&
                lead_to_target(self, state, 1) && !gs_model_accepted(run->model, state, 1)) {
                gs_state_copy(self->best, state, words);
                found = true;
            }
    }
    return found;
}

static void append(tracer *self, gs_path *path, uint64_t cost) {
    gs_run_fits(self->run, gs_buffer_append(&path->records, self->target, self->run->state_size) &&
                               gs_buffer_append(&path->records, &cost, sizeof cost));
}

static void reverse(gs_path *path, size_t record_words) {
    gs_word *low = path->records.data;
    gs_word *high = low + GS_COUNT(path->records, gs_word) - record_words;
    for (; low < high; low += record_words, high -= record_words)
        for (size_t i = 0; i < record_words; i++) {
            gs_word held = low[i];
            low[i] = high[i];
            high[i] = held;
        }
}

static void walk_back(tracer *self, size_t index, gs_path *path) {
    gs_run *run = self->run;
    bool weighted = run->model->space.flags & GS_WEIGHTED;
    uint64_t cost = path->cost = gs_history_layer(&run->history, index)->cost;
    append(self, path, cost);
    while (index-- > 0) {
        const gs_layer *layer = gs_history_layer(&run->history, index);
        if (layer->cost > cost || (!weighted && layer->cost + 1 != cost)) continue;
        self->cost = cost - layer->cost;
        bool found = search_layer(self, layer, false);
        while (!weighted && index &&
               gs_history_layer(&run->history, index - 1)->cost == layer->cost)
            found = search_layer(self, gs_history_layer(&run->history, --index), found);
        if (gs_exchange_smallest(run, self->best, found)) {
            gs_state_copy(self->target, self->best, run->model->words);
            cost = layer->cost;
            append(self, path, cost);
        } else if (!gs_run_going(run)) return;
    }
    if (!gs_exchange_tally(run, &(gs_tally){0})) return;
    if (cost) gs_run_fault(run, "expand gave different successors for the same state");
    reverse(path, run->model->words + 1);
    path->found = true;
}

static int compare_costs(const void *a, const void *b) {
    uint64_t first = ((const gs_layer *)a)->cost, second = ((const gs_layer *)b)->cost;
    return (first > second) - (first < second);
}

void gs_trace_route(gs_run *run, const gs_word *end, size_t layer, gs_path *path) {
    /* A bound splits each depth into several layers. This brings them together. */
    if (gs_run_visits_all_routes(run))
        qsort(run->history.layers.data, layer, sizeof(gs_layer), compare_costs);
    gs_arena arena = {.budget = run->budget};
    tracer self = {.run = run,
                   .target = gs_arena_alloc(&arena, 1, run->state_size),
                   .best = gs_arena_alloc(&arena, 1, run->state_size)};
    bool ready = gs_run_fits(run, self.target && self.best);
    if (gs_exchange_tally(run, &(gs_tally){0}) && ready) {
        run->first->expander.take = take;
        run->first->expander.context = &self;
        gs_state_copy(self.target, end, run->model->words);
        walk_back(&self, layer, path);
        run->first->expander.context = NULL;
    }
    gs_arena_free(&arena);
}
