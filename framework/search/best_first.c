/* Search by cost: Dial's buckets, which a lower bound turns into A*. Successors that are not yet
 * marked wait in the agenda. When a bucket comes up, those of its states that are still unmarked
 * are the next layer. It runs on one thread. */
#include "base/arena.h"
#include "search/open_list.h"
#include "search/run.h"

typedef struct {
    gs_run *run;
    gs_open_list agenda;
    gs_priority present;
    bool bounded;
    void *scratch;  /* the bound's own, since it may be called in the middle of an expansion */
    bool cut_short; /* some state lay beyond max_depth */

    /* Successors are gathered into a batch before the visited set is asked about them. */
    gs_word *states;
    uint64_t *costs;
    bool *marked;
    size_t count, capacity;
} loop;

static uint64_t saturated_sum(uint64_t a, uint64_t b) { return a + b < a ? UINT64_MAX : a + b; }

static void enqueue(loop *self, const gs_word *state, uint64_t cost) {
    const gs_model *model = self->run->model;
    uint64_t bound =
        self->bounded ? model->plugin->lower_bound(model->instance, state, self->scratch) : 0;
    if (bound == GS_UNREACHABLE) return;
    gs_priority priority = {saturated_sum(cost, bound), cost};
    if (priority.estimate < self->present.estimate)
        gs_run_fault(self->run, "lower_bound fell by more than a step cost");
    else if (priority.estimate > self->run->query->max_depth) self->cut_short = true;
    else gs_run_fits(self->run, gs_open_list_push(&self->agenda, priority, state));
}

static void enqueue_batch(loop *self) {
    gs_run *run = self->run;
    size_t count = self->count;
    self->count = 0;
    const uint64_t *keys = count ? gs_worker_locate(run->first, self->states, count) : NULL;
    if (!keys) return;
    run->visited->backend->contains(run->visited, keys, self->states, count, self->marked);
    for (size_t i = 0; i < count && gs_run_going(run); i++)
        if (!self->marked[i]) enqueue(self, self->states + i * run->model->words, self->costs[i]);
}

static void take(void *context, const gs_word *states, size_t count, uint64_t cost) {
    loop *self = context;
    gs_worker *worker = self->run->first;
    size_t words = self->run->model->words;
    if (!gs_run_going(self->run)) return;
    if (worker->expander.starting) cost = 0;
    else worker->tally.transitions += count;
    for (size_t i = 0; i < count; i++) {
        gs_state_copy(self->states + self->count * words, states + i * words, words);
        self->costs[self->count] = saturated_sum(self->present.cost, cost);
        if (++self->count == self->capacity) enqueue_batch(self);
    }
}

static void admit_bucket(loop *self, const gs_buffer *bucket) {
    gs_run *run = self->run;
    size_t count = bucket->size / run->state_size;
    for (size_t done = 0; done < count; done += self->capacity) {
        const gs_word *states = (const gs_word *)bucket->data + done * run->model->words;
        size_t some = count - done < self->capacity ? count - done : self->capacity;
        const uint64_t *keys = gs_worker_locate(run->first, states, some);
        if (keys) gs_worker_admit(run->first, keys, states, some);
    }
}

static void visit_buckets(loop *self) {
    gs_run *run = self->run;
    gs_buffer bucket = gs_buffer_in(run->budget);
    gs_expander_start(&run->first->expander);
    enqueue_batch(self);

    bool going = true;
    while (going && gs_worker_poll(run->first) &&
           gs_open_list_pop(&self->agenda, &self->present, &bucket)) {
        if (self->present.cost != run->result->depth) gs_record_depth(run);
        admit_bucket(self, &bucket);
        uint64_t size;
        going = gs_record_layer(run, self->present.cost, &size);
        if (going) gs_worker_expand(run->first);
        enqueue_batch(self);
    }
    gs_buffer_free(&bucket);

    if (run->solved && self->present.estimate != self->present.cost)
        gs_run_fault(run, "lower_bound is not 0 at a goal");
    if (!going || !gs_run_going(run)) return;
    run->result->transitions += run->first->tally.transitions;
    gs_record_depth(run);
    if (self->cut_short && !(run->query->explore && run->query->max_depth < GS_MAX_DEPTH))
        gs_run_stop(run, GS_STOPPED_BY_DEPTH);
}

void gs_run_weighted(gs_run *run) {
    gs_expander *expander = &run->first->expander;
    gs_arena arena = {.budget = run->budget};
    size_t capacity = expander->batch_size;
    loop self = {.run = run,
                 .agenda = gs_open_list_for(run->model, run->budget, gs_run_visits_all_routes(run)),
                 .bounded = gs_run_bounded(run),
                 .scratch = gs_arena_alloc(&arena, gs_run_bounded(run) ? 1 : 0,
                                           run->model->space.scratch_size),
                 .states = gs_arena_alloc(&arena, capacity, run->state_size),
                 .costs = gs_arena_alloc(&arena, capacity, sizeof(uint64_t)),
                 .marked = gs_arena_alloc(&arena, capacity, sizeof(bool)),
                 .capacity = capacity};
    expander->take = take;
    expander->context = &self;
    if (gs_run_fits(run, self.scratch && self.states && self.costs && self.marked))
        visit_buckets(&self);
    expander->context = NULL;
    gs_open_list_free(&self.agenda);
    gs_arena_free(&arena);
}
