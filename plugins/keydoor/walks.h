/* A walk goes through a graph without changing the state, and then enters a node that stops it,
 * such as a key. These functions find the walks from a node. They are inlined, callbacks and all.
 */
#ifndef KEYDOOR_WALKS_H
#define KEYDOOR_WALKS_H

#include "heap.h"

typedef struct {
    uint32_t to, length;
} kd_edge;

typedef enum { KD_SHUT, KD_PASSES, KD_STOPS } kd_passage;

/* This is a graph as it is in one state. */
typedef struct {
    const void *context;
    size_t node_count, edge_count;
    uint32_t (*edges_from)(const void *context, uint32_t node, const kd_edge **edges);
    kd_passage (*passage_at)(const void *context, uint32_t node);
} kd_graph;

/* The scratch memory must be zeros at first. It begins with room for a walk to each node. */
static inline size_t kd_walks_scratch_size(size_t node_count, size_t edge_count) {
    return (2 * node_count + edge_count + 1) * sizeof(uint64_t);
}

typedef struct {
    kd_heap heap;
    uint32_t *best; /* by node: the least distance so far, complemented so that 0 is infinity */
    uint32_t *touched, touched_count;
} kd_dijkstra;

static inline kd_dijkstra kd_dijkstra_in(void *scratch, size_t node_count) {
    uint32_t *best = (uint32_t *)((kd_edge *)scratch + node_count);
    return (kd_dijkstra){
        {.items = (uint64_t *)scratch + 2 * node_count}, best, best + node_count, 0};
}

static inline bool kd_relax(kd_dijkstra *self, uint32_t node, uint32_t distance) {
    if (~distance <= self->best[node]) return false;
    if (!self->best[node]) self->touched[self->touched_count++] = node;
    self->best[node] = ~distance;
    return true;
}

/* Runs Dijkstra's algorithm. Only nodes that a walk passes go on the heap. */
GS_LOOP void kd_spread(kd_dijkstra *self, kd_graph graph, uint32_t origin) {
    for (uint32_t node = origin, distance = 0;;) {
        const kd_edge *edges;
        for (uint32_t i = 0, count = graph.edges_from(graph.context, node, &edges); i < count; i++)
            if (kd_relax(self, edges[i].to, distance + edges[i].length) &&
                graph.passage_at(graph.context, edges[i].to) == KD_PASSES)
                kd_heap_push(&self->heap, distance + edges[i].length, edges[i].to);
        do {
            if (!self->heap.size) return;
            node = kd_heap_pop(&self->heap, &distance);
        } while (~distance != self->best[node]);
    }
}

/* Lists the shortest walk to each node that stops one, at the beginning of the scratch memory, and
 * returns their number. With `may_return`, that node may be the origin itself. */
GS_LOOP uint32_t kd_find_walks(kd_graph graph, uint32_t origin, bool may_return, void *scratch) {
    kd_dijkstra self = kd_dijkstra_in(scratch, graph.node_count);
    kd_edge *walks = scratch;
    uint32_t count = 0;
    if (!may_return) kd_relax(&self, origin, 0);
    kd_spread(&self, graph, origin);
    while (self.touched_count) {
        uint32_t node = self.touched[--self.touched_count], distance = ~self.best[node];
        self.best[node] = 0;
        if ((may_return || node != origin) && graph.passage_at(graph.context, node) == KD_STOPS)
            walks[count++] = (kd_edge){node, distance};
    }
    return count;
}

/* Returns whether a walk from one node can pass another. The list of walks is left alone. */
GS_LOOP bool kd_leads_to(kd_graph graph, uint32_t from, uint32_t to, void *scratch) {
    kd_dijkstra self = kd_dijkstra_in(scratch, graph.node_count);
    kd_relax(&self, from, 0);
    kd_spread(&self, graph, from);
    bool leads = self.best[to] && graph.passage_at(graph.context, to) == KD_PASSES;
    while (self.touched_count) self.best[self.touched[--self.touched_count]] = 0;
    return leads;
}

/* Moves the shortest of some walks to the front. */
static inline void kd_put_shortest_first(kd_edge *walks, uint32_t count) {
    for (uint32_t i = 1; i < count; i++)
        if (walks[i].length < walks->length) {
            kd_edge held = *walks;
            *walks = walks[i];
            walks[i] = held;
        }
}

#endif
