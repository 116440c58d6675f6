/* This is Dijkstra's algorithm on the reversed edges, with the states' numbers in an open list. */
#include "analysis/distances.h"

#include "search/open_list.h"

typedef struct {
    const gs_analysis *analysis;
    const gs_state_graph *graph;
    gs_open_list open;
    uint64_t *distances;
} finder;

static void relax(finder *self, gs_word number, uint64_t distance) {
    if (distance >= self->distances[number]) return;
    self->distances[number] = distance;
    gs_monitor_allocated(self->analysis->monitor,
                         gs_open_list_reserve(&self->open, 1) &&
                             gs_open_list_push(&self->open, gs_open_list_find(&self->open, &number),
                                               (gs_priority){distance, distance}, &number));
}

static void relax_edges_into(finder *self, gs_word number, uint64_t distance) {
    for (uint32_t at = self->graph->first_edge_into[number]; at;
         at = gs_state_graph_edge(self->graph, at).next) {
        uint64_t cost = gs_state_graph_cost(self->graph, at);
        relax(self, gs_state_graph_edge(self->graph, at).from,
              cost > GS_MAX_DEPTH - distance ? GS_MAX_DEPTH + 1 : distance + cost);
    }
}

const uint64_t *gs_find_distances(const gs_analysis *analysis, gs_state_graph *graph) {
    enum { POLL_EVERY = 1 << 14 };
    finder self = {analysis, graph,
                   gs_open_list_for(&(gs_model){.words = 1}, analysis->budget, true),
                   gs_arena_alloc(&graph->arena, graph->count + 1, sizeof(uint64_t))};
    if (!gs_monitor_allocated(analysis->monitor, self.distances)) return NULL;
    memset(self.distances, 0xFF, (graph->count + 1) * sizeof(uint64_t)); /* GS_UNREACHABLE */
    for (size_t i = 0; i < GS_COUNT(graph->goals, uint32_t); i++)
        relax(&self, ((const uint32_t *)graph->goals.data)[i], 0);
    const gs_word *numbers;
    gs_priority priority;
    for (size_t count, done = 0; gs_monitor_ok(analysis->monitor) &&
                                 gs_open_list_pop(&self.open, &priority, &numbers, &count);) {
        if (count && priority.g > GS_MAX_DEPTH)
            gs_monitor_stop(analysis->monitor, GS_STOPPED_BY_DEPTH);
        for (size_t i = 0; i < count && (++done % POLL_EVERY ? gs_monitor_ok(analysis->monitor)
                                                             : gs_analysis_poll(analysis));
             i++)
            relax_edges_into(&self, numbers[i], priority.g);
    }
    gs_open_list_free(&self.open);
    return gs_monitor_ok(analysis->monitor) ? self.distances : NULL;
}

bool gs_find_hardest(const gs_analysis *analysis, gs_word *state, uint64_t *cost) {
    gs_state_graph graph;
    const uint64_t *distances = gs_state_graph_build(&graph, analysis, GS_GRAPH_COSTS)
                                    ? gs_find_distances(analysis, &graph)
                                    : NULL;
    bool found = false;
    for (size_t number = 1; distances && number <= graph.count; number++) {
        gs_word room;
        if (distances[number] == GS_UNREACHABLE || (found && distances[number] < *cost)) continue;
        found = found && distances[number] == *cost;
        *cost = distances[number];
        gs_keep_smallest(state, &found, gs_numbered_state(analysis, number, &room),
                         analysis->model->words);
    }
    gs_state_graph_free(&graph);
    return found;
}
