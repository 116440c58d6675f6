/* The ways from a state to a goal are the sum of those from its successors. So the states of the
 * cheapest solutions are taken in topological order, from the goals back, as in Kahn's algorithm.
 * If some are never taken, they lie on a cycle or before one. */
#include "analysis/solutions.h"

#include "analysis/state_graph.h"

typedef struct {
    const gs_state_graph *graph;
    uint32_t *queue,
        *waiting; /* The second is by state: its steps on solutions that are not yet counted. */
    uint64_t *ways;
    size_t goal_count;
} counter;

static uint64_t add(uint64_t a, uint64_t b) {
    return b >= GS_TOO_MANY_SOLUTIONS - a ? GS_TOO_MANY_SOLUTIONS : a + b;
}

/* Goes back from the goals. The first pass counts each state's steps, and the second its ways.
 * Returns the number of states that were taken. */
static size_t go_back(counter *self, bool counts_ways) {
    size_t queued = self->goal_count;
    for (size_t done = 0; done < queued; done++)
        for (uint32_t to = self->queue[done], at = self->graph->first_edge_into[to]; at;) {
            gs_edge edge = gs_state_graph_edge(self->graph, at);
            if (counts_ways) self->ways[edge.from] = add(self->ways[edge.from], self->ways[to]);
            if (counts_ways ? !--self->waiting[edge.from] : !self->waiting[edge.from]++)
                self->queue[queued++] = edge.from;
            at = edge.next;
        }
    return queued;
}

static uint64_t count(const gs_analysis *analysis, gs_state_graph *graph) {
    counter self = {graph, gs_arena_alloc(&graph->arena, graph->count, sizeof(uint32_t)),
                    gs_arena_alloc(&graph->arena, graph->count + 1, sizeof(uint32_t)),
                    gs_arena_alloc(&graph->arena, graph->count + 1, sizeof(uint64_t)), 0};
    if (!gs_monitor_allocated(analysis->monitor, self.queue && self.waiting && self.ways)) return 0;
    for (size_t i = 0; i < GS_COUNT(graph->goals, uint32_t); i++) {
        uint32_t goal = ((const uint32_t *)graph->goals.data)[i];
        if (graph->depths[goal] == analysis->result->answer)
            self.ways[self.queue[self.goal_count++] = goal] = 1;
    }
    size_t on_solutions = go_back(&self, false);
    if (go_back(&self, true) < on_solutions) return GS_ENDLESS_SOLUTIONS;
    uint64_t total = 0;
    const gs_layer *starts = gs_layer_at(&analysis->result->store, 0);
    for (size_t i = 1; i <= starts->count; i++) total = add(total, self.ways[starts->first + i]);
    return total;
}

uint64_t gs_count_solutions(const gs_analysis *analysis) {
    gs_state_graph graph;
    uint64_t total = gs_state_graph_build(&graph, analysis,
                                          GS_GRAPH_PARTIAL | GS_GRAPH_COSTS | GS_GRAPH_CHEAPEST)
                         ? count(analysis, &graph)
                         : 0;
    gs_state_graph_free(&graph);
    return total;
}
