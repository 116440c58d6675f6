/* The graph of the stored states, with its edges reversed. No edge leaves a goal, because play ends
 * there. A state's number is its position in the store plus 1. States and edges are numbered in 32
 * bits, and a graph that is too large for that counts as a lack of memory. */
#ifndef GS_ANALYSIS_STATE_GRAPH_H
#define GS_ANALYSIS_STATE_GRAPH_H

#include "analysis/analysis.h"
#include "base/arena.h"

/* The edges into one state are chained together. */
typedef struct {
    uint32_t from; /* the state that the edge leaves */
    uint32_t next; /* the next edge into the same state, or 0 */
} gs_edge;

typedef struct {
    gs_arena arena;
    uint32_t *first_edge_into; /* by state; 0 if there is none */
    gs_buffer edges;           /* of gs_edge, numbered from 1 */
    gs_buffer goals;           /* of uint32_t */
} gs_state_graph;

/* Expands every stored state again. Returns whether the work may go on. Free the graph either way.
 */
bool gs_state_graph_build(gs_state_graph *graph, const gs_analysis *analysis);
void gs_state_graph_free(gs_state_graph *graph);

static inline gs_edge gs_state_graph_edge(const gs_state_graph *graph, uint32_t number) {
    return ((const gs_edge *)graph->edges.data)[number - 1];
}

#endif
