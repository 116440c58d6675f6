#include "analysis/state_graph.h"

#include "model/expander.h"

enum { AHEAD = 16, BATCH = 512 };

typedef struct {
    gs_state_graph *graph;
    const gs_analysis *analysis;
    unsigned options;
    size_t words;
    uint32_t *numbers; /* a hash table from state to number */
    size_t mask;

    /* Edges are gathered into a batch, so that the look-ups of their ends can be prefetched. */
    uint32_t expanding, froms[BATCH];
    uint64_t costs[BATCH];
    size_t slots[BATCH], count;
    gs_word *ends;
} builder;

static const gs_word *state_of(const builder *self, uint32_t number, gs_word *room) {
    return gs_numbered_state(self->analysis, number, room);
}

static size_t first_slot(const builder *self, const gs_word *state) {
    size_t slot = gs_state_hash(state, self->words) & self->mask;
    __builtin_prefetch(&self->numbers[slot]);
    return slot;
}

static void number_states(builder *self, uint32_t count) {
    gs_word room;
    for (uint32_t number = 1; number <= count; number++) {
        if (count - number >= AHEAD) first_slot(self, state_of(self, number + AHEAD, &room));
        size_t slot = first_slot(self, state_of(self, number, &room));
        while (self->numbers[slot]) slot = (slot + 1) & self->mask;
        self->numbers[slot] = number;
    }
}

/* Returns 0 if the search never visited the state. */
static uint32_t number_of(const builder *self, const gs_word *state, size_t slot) {
    for (gs_word room;; slot = (slot + 1) & self->mask) {
        uint32_t number = self->numbers[slot];
        if (!number || !gs_state_compare(state_of(self, number, &room), state, self->words))
            return number;
    }
}

/* The edges that leave a state are linked together, so any twin of a new one is at the head of its
 * chain. */
static bool is_wanted(const builder *self, uint32_t from, uint32_t to, uint64_t cost) {
    const gs_state_graph *graph = self->graph;
    if (!(self->options & GS_GRAPH_COSTS)) return true;
    if (self->options & GS_GRAPH_CHEAPEST &&
        (graph->depths[to] < cost || graph->depths[to] - cost != graph->depths[from]))
        return false;
    for (uint32_t at = graph->first_edge_into[to];
         at && gs_state_graph_edge(graph, at).from == from;
         at = gs_state_graph_edge(graph, at).next)
        if (gs_state_graph_cost(graph, at) == cost) return false;
    return true;
}

static void link_batch(builder *self) {
    gs_state_graph *graph = self->graph;
    gs_monitor *monitor = self->analysis->monitor;
    bool keeps_costs =
        self->options & GS_GRAPH_COSTS && gs_model_is_weighted(self->analysis->model);
    for (size_t i = 0; i < self->count && gs_monitor_ok(monitor); i++) {
        uint32_t to = number_of(self, self->ends + i * self->words, self->slots[i]);
        gs_edge edge = {self->froms[i], graph->first_edge_into[to]};
        if (!to && !(self->options & GS_GRAPH_PARTIAL))
            gs_monitor_fault(monitor, "a successor was never visited: expand or rank is at fault");
        if (to && is_wanted(self, edge.from, to, self->costs[i]) &&
            gs_monitor_allocated(
                monitor, GS_COUNT(graph->edges, gs_edge) < UINT32_MAX &&
                             gs_buffer_append(&graph->edges, &edge, sizeof edge) &&
                             (!keeps_costs ||
                              gs_buffer_append(&graph->costs, &self->costs[i], sizeof(uint64_t)))))
            graph->first_edge_into[to] = (uint32_t)GS_COUNT(graph->edges, gs_edge);
    }
    self->count = 0;
}

static void gather_edges(void *context, const gs_word *states, size_t count, uint64_t cost) {
    builder *self = context;
    for (const gs_word *state = states; count--; state += self->words) {
        gs_state_copy(self->ends + self->count * self->words, state, self->words);
        self->froms[self->count] = self->expanding;
        self->costs[self->count] = cost;
        self->slots[self->count] = first_slot(self, state);
        if (++self->count == BATCH) link_batch(self);
    }
}

static void link_layer(builder *self, gs_expander *expander, size_t layer) {
    const gs_analysis *analysis = self->analysis;
    gs_cursor cursor;
    for (gs_cursor_open(&cursor, analysis, layer); gs_cursor_next(&cursor);)
        for (size_t i = 0; i < cursor.count; i++) {
            const gs_word *state = cursor.states + i * self->words;
            self->expanding = (uint32_t)(cursor.first + i + 1);
            bool is_goal =
                analysis->model->plugin->is_goal && gs_model_accepted(analysis->model, state, 1);
            if (is_goal)
                gs_monitor_allocated(analysis->monitor,
                                     gs_buffer_append(&self->graph->goals, &self->expanding,
                                                      sizeof self->expanding));
            if (!is_goal || self->options & GS_GRAPH_PAST_GOALS)
                gs_expander_expand(expander, state, 1);
            gs_expander_drain(expander);
        }
}

static bool note_depths(gs_state_graph *graph, const gs_layer_store *store) {
    graph->depths = gs_arena_alloc(&graph->arena, store->count + 1, sizeof *graph->depths);
    for (size_t index = 0; graph->depths && index < gs_layer_count(store); index++) {
        const gs_layer *layer = gs_layer_at(store, index);
        for (size_t i = 1; i <= layer->count; i++) graph->depths[layer->first + i] = layer->cost;
    }
    return graph->depths != NULL;
}

bool gs_state_graph_build(gs_state_graph *graph, const gs_analysis *analysis, unsigned options) {
    const gs_layer_store *store = &analysis->result->store;
    gs_budget *budget = analysis->budget;
    *graph = (gs_state_graph){.arena.budget = budget,
                              .count = store->count,
                              .costs = gs_buffer_in(budget),
                              .edges = gs_buffer_in(budget),
                              .goals = gs_buffer_in(budget)};
    if (!gs_monitor_allocated(analysis->monitor, store->count < UINT32_MAX - AHEAD)) return false;
    graph->first_edge_into = gs_arena_alloc(&graph->arena, store->count + 1, sizeof(uint32_t));

    gs_arena arena = {.budget = budget};
    size_t slots = (size_t)1 << gs_bits_for(2 * store->count + 1);
    builder self = {.graph = graph,
                    .analysis = analysis,
                    .options = options,
                    .words = analysis->model->words,
                    .numbers = gs_arena_alloc(&arena, slots, sizeof(uint32_t)),
                    .mask = slots - 1,
                    .ends = gs_arena_alloc(&arena, BATCH, gs_model_state_size(analysis->model))};
    gs_expander expander;
    bool ready = gs_expander_open(&expander, analysis->model, budget, analysis->monitor,
                                  gather_edges, &self) &&
                 graph->first_edge_into && self.numbers && self.ends &&
                 (!(options & GS_GRAPH_COSTS) || note_depths(graph, store));
    if (gs_monitor_allocated(analysis->monitor, ready)) {
        number_states(&self, (uint32_t)store->count);
        for (size_t layer = 0; layer < gs_layer_count(store); layer++)
            link_layer(&self, &expander, layer);
        link_batch(&self);
    }
    gs_expander_close(&expander);
    gs_arena_free(&arena);
    return ready && gs_monitor_ok(analysis->monitor);
}

void gs_state_graph_free(gs_state_graph *graph) {
    gs_arena_free(&graph->arena);
    gs_buffer_free(&graph->edges);
    gs_buffer_free(&graph->goals);
    gs_buffer_free(&graph->costs);
}
