/* The graph of the stored states, with its edges reversed. A state's number is its position in the
 * store plus 1. States and edges are numbered in 32 bits, and a graph that is too large for that
 * counts as a lack of memory. */
#ifndef GS_ANALYSIS_STATE_GRAPH_H
#define GS_ANALYSIS_STATE_GRAPH_H

#include "analysis/analysis.h"
#include "base/arena.h"

/* The edges into one state are chained together. */
typedef struct {
    uint32_t from; /* the state that the edge leaves */
    uint32_t next; /* the next edge into the same state, or 0 */
} gs_edge;

/* By default no edge leaves a goal, because play ends there, and every successor must be stored. */
enum {
    GS_GRAPH_PAST_GOALS = 1,
    GS_GRAPH_PARTIAL = 2, /* A step to a state that is not stored is left out. */
    GS_GRAPH_COSTS = 4,   /* It has the costs of states and edges, and each edge once. */
    GS_GRAPH_CHEAPEST =
        8 /* With the last: it has only the steps of cheapest routes from the starts. */
};

typedef struct {
    gs_arena arena;
    size_t count;
    uint32_t *first_edge_into; /* by state; 0 if there is none */
    gs_buffer edges;           /* of gs_edge, numbered from 1 */
    gs_buffer goals;           /* of uint32_t */
    uint64_t *depths;          /* by state: the cost of reaching it */
    gs_buffer costs;           /* by edge; empty if each is 1 */
} gs_state_graph;

/* Expands every stored state again. Returns whether the work may go on. Free the graph either way.
 */
bool gs_state_graph_build(gs_state_graph *graph, const gs_analysis *analysis, unsigned options);
void gs_state_graph_free(gs_state_graph *graph);

static inline gs_edge gs_state_graph_edge(const gs_state_graph *graph, uint32_t number) {
    return ((const gs_edge *)graph->edges.data)[number - 1];
}

static inline uint64_t gs_state_graph_cost(const gs_state_graph *graph, uint32_t edge) {
    return graph->costs.size ? ((const uint64_t *)graph->costs.data)[edge - 1] : 1;
}

/* Returns a state by its number. It may be unpacked into `room`. */
static inline const gs_word *gs_numbered_state(const gs_analysis *analysis, size_t number,
                                               gs_word *room) {
    return gs_layer_store_read(&analysis->result->store, number - 1, 1, room);
}

#endif
