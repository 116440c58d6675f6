/* Soft-locks. The history holds every reachable state, in order of cost. Expanding them all again
 * gives the reversed edges; what those reach from the goals is alive, and the first state that is
 * not ends the shortest way into a soft-lock. States and edges are numbered in 32 bits, from 1. */
#include "base/arena.h"
#include "search/run.h"

enum { AHEAD = 16, BATCH = 512 };

typedef struct {
    uint32_t from, next;
} edge;

typedef struct {
    gs_run *run;
    uint32_t *numbers; /* a hash table from state to number */
    size_t mask;
    uint32_t *last_edge_into;
    gs_buffer edges;
    bool *alive;
    uint32_t *queue;
    size_t queued;

    /* Edges are gathered into a batch, so that looking up their ends can be prefetched. */
    uint32_t expanding, froms[BATCH];
    size_t slots[BATCH], count;
    gs_word *ends;
} graph;

static const gs_word *state_of(const graph *self, uint32_t number, gs_word *room) {
    return gs_history_read(&self->run->history, number - 1, 1, room);
}

static size_t first_slot(const graph *self, const gs_word *state) {
    size_t slot = gs_state_hash(state, self->run->model->words) & self->mask;
    __builtin_prefetch(&self->numbers[slot]);
    return slot;
}

static void number_states(graph *self, uint32_t count) {
    gs_word room;
    for (uint32_t number = 1; number <= count; number++) {
        if (count - number >= AHEAD) first_slot(self, state_of(self, number + AHEAD, &room));
        size_t slot = first_slot(self, state_of(self, number, &room));
        while (self->numbers[slot]) slot = (slot + 1) & self->mask;
        self->numbers[slot] = number;
    }
}

/* 0 if the search never met the state. */
static uint32_t number_of(const graph *self, const gs_word *state, size_t slot) {
    for (gs_word room;; slot = (slot + 1) & self->mask) {
        uint32_t number = self->numbers[slot];
        if (!number ||
            !gs_state_compare(state_of(self, number, &room), state, self->run->model->words))
            return number;
    }
}

static void link_batch(graph *self) {
    gs_run *run = self->run;
    for (size_t i = 0; i < self->count && gs_run_going(run); i++) {
        uint32_t to = number_of(self, self->ends + i * run->model->words, self->slots[i]);
        edge link = {self->froms[i], self->last_edge_into[to]};
        if (!to) gs_run_fault(run, "a successor was never visited: expand or rank is at fault");
        else if (gs_run_fits(run, GS_COUNT(self->edges, edge) < UINT32_MAX &&
                                      gs_buffer_append(&self->edges, &link, sizeof link)))
            self->last_edge_into[to] = (uint32_t)GS_COUNT(self->edges, edge);
    }
    self->count = 0;
}

static void take(void *context, const gs_word *states, size_t count, uint64_t cost) {
    (void)cost;
    graph *self = context;
    size_t words = self->run->model->words;
    for (const gs_word *state = states; count--; state += words) {
        gs_state_copy(self->ends + self->count * words, state, words);
        self->froms[self->count] = self->expanding;
        self->slots[self->count] = first_slot(self, state);
        if (++self->count == BATCH) link_batch(self);
    }
}

static void revive(graph *self, uint32_t number) {
    if (self->alive[number]) return;
    self->alive[number] = true;
    self->queue[self->queued++] = number;
}

static void reverse_edges(graph *self, uint32_t count) {
    gs_worker *worker = self->run->first;
    worker->expander.take = take;
    worker->expander.context = self;
    for (uint32_t number = 1; number <= count; number++) {
        if ((number & (worker->slice - 1)) == 0 && !gs_worker_poll(worker)) break;
        gs_word room;
        const gs_word *state = state_of(self, number, &room);
        self->expanding = number;
        if (gs_model_accepted(self->run->model, state, 1)) revive(self, number);
        else gs_expander_expand(&worker->expander, state, 1);
        gs_expander_drain(&worker->expander);
    }
    link_batch(self);
    worker->expander.context = NULL;
}

static void spread_life(graph *self) {
    const edge *edges = self->edges.data;
    for (size_t done = 0; done < self->queued; done++) {
        if (done % 4096 == 0 && !gs_worker_poll(self->run->first)) return;
        for (uint32_t at = self->last_edge_into[self->queue[done]]; at; at = edges[at - 1].next)
            revive(self, edges[at - 1].from);
    }
}

static void trace_first_dead(graph *self) {
    gs_run *run = self->run;
    for (size_t index = 0; index < GS_COUNT(run->history.layers, gs_layer); index++) {
        const gs_layer *layer = gs_history_layer(&run->history, index);
        bool found = false;
        for (size_t at = layer->first; at < layer->first + layer->count; at++) {
            if (self->alive[at + 1]) continue;
            gs_word room;
            const gs_word *state = gs_history_read(&run->history, at, 1, &room);
            if (!found || gs_state_compare(state, self->ends, run->model->words) < 0)
                gs_state_copy(self->ends, state, run->model->words);
            found = true;
        }
        if (!found) continue;
        gs_trace_route(run, self->ends, index, &run->result->softlock);
        return;
    }
}

void gs_find_softlock(gs_run *run) {
    size_t count = run->history.count;
    if (!gs_run_fits(run, count < UINT32_MAX - AHEAD)) return;
    gs_arena arena = {.budget = run->budget};
    size_t slots = (size_t)1 << gs_bits_for(2 * count + 1);
    graph self = {.run = run,
                  .numbers = gs_arena_alloc(&arena, slots, sizeof(uint32_t)),
                  .mask = slots - 1,
                  .last_edge_into = gs_arena_alloc(&arena, count + 1, sizeof(uint32_t)),
                  .edges = gs_buffer_in(run->budget),
                  .alive = gs_arena_alloc(&arena, count + 1, sizeof(bool)),
                  .queue = gs_arena_alloc(&arena, count, sizeof(uint32_t)),
                  .ends = gs_arena_alloc(&arena, BATCH, run->state_size)};
    if (gs_run_fits(run,
                    self.numbers && self.last_edge_into && self.alive && self.queue && self.ends)) {
        if (run->solved) {
            number_states(&self, (uint32_t)count);
            reverse_edges(&self, (uint32_t)count);
            spread_life(&self);
        }
        if (gs_run_going(run)) trace_first_dead(&self);
    }
    gs_buffer_free(&self.edges);
    gs_arena_free(&arena);
}
