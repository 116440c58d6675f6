#include "errands.h"

static bool is_only_source(const kd_game *game, uint32_t node) {
    for (uint32_t other = 0; other < game->node_count; other++) {
        kd_tile rival = game->nodes[other].tile;
        if (other != node && kd_sets_flag(rival.form) && rival.flag == game->nodes[node].tile.flag)
            return false;
    }
    return true;
}

/* Returns the symbol of the keys, or 0. */
static int find_doors_that_spend(const kd_game *game, kd_errands *list) {
    KD_EACH(symbol, game->changing) {
        kd_range doors = game->changes[symbol];
        if (game->form[symbol] != KD_SETS_GUARDED || game->balances[symbol][0] != symbol) continue;
        for (uint32_t flag = doors.first; flag < doors.first + doors.count && flag < KD_CHARACTERS;
             flag++)
            kd_set_add(&list->doors, flag);
        list->key_count = game->changes[game->balances[symbol][1]].count;
        return game->balances[symbol][1];
    }
    return 0;
}

static void choose_errands(const kd_game *game, kd_errands *list) {
    int key = find_doors_that_spend(game, list);
    for (uint32_t node = 0; node < game->node_count; node++) {
        kd_tile tile = game->nodes[node].tile;
        if (!kd_sets_flag(tile.form) || tile.flag >= KD_CHARACTERS ||
            kd_set_has(list->doors, tile.flag))
            continue;
        kd_errand errand = {node, tile.flag, kd_set_has(list->before.of_goal, tile.flag),
                            tile.symbol == key && list->key_count, NULL};
        bool starts_clear = kd_set_has(list->before.of_flag[tile.flag], tile.flag);
        if ((errand.is_needed || errand.is_spent) && starts_clear && is_only_source(game, node))
            list->errands[list->count++] = errand;
    }
}

/* ---- Distances, by Dijkstra's algorithm on the reversed graph */

typedef struct {
    const kd_game *game;
    uint32_t *first_into; /* by node: where the edges into it begin */
    kd_edge *reversed;
    kd_heap heap;
} ruler;

static void reverse_edges(ruler *self) {
    const kd_game *game = self->game;
    for (const kd_node *node = game->nodes; node < game->nodes + game->node_count; node++)
        for (uint32_t i = 0; i < node->edge_count; i++) self->first_into[node->edges[i].to]++;
    for (size_t node = 1; node <= game->node_count; node++)
        self->first_into[node] += self->first_into[node - 1];
    for (uint32_t from = 0; from < game->node_count; from++)
        for (uint32_t i = 0; i < game->nodes[from].edge_count; i++) {
            kd_edge edge = game->nodes[from].edges[i];
            self->reversed[--self->first_into[edge.to]] = (kd_edge){from, edge.length};
        }
}

/* With several players, or a goal that needs no exit, a play may end anywhere. */
static bool is_target(const kd_game *game, const kd_errand *errand, uint32_t node) {
    if (errand) return node == errand->node;
    return !game->goal.has_symbols || game->level.players > 1 ||
           game->nodes[node].tile.form == KD_ENDS;
}

/* Gives the distances to an errand or, for NULL, to the end. */
static const uint32_t *measure(ruler *self, const kd_errand *errand, uint32_t *distances) {
    for (uint32_t node = 0; node < self->game->node_count; node++) {
        distances[node] = is_target(self->game, errand, node) ? 0 : KD_FAR;
        if (!distances[node]) kd_heap_push(&self->heap, 0, node);
    }
    for (uint32_t distance; self->heap.size;) {
        uint32_t node = kd_heap_pop(&self->heap, &distance);
        for (uint32_t i = self->first_into[node];
             distance == distances[node] && i < self->first_into[node + 1]; i++) {
            kd_edge edge = self->reversed[i];
            if (distance + edge.length >= distances[edge.to]) continue;
            distances[edge.to] = distance + edge.length;
            kd_heap_push(&self->heap, distances[edge.to], edge.to);
        }
    }
    return distances;
}

bool kd_list_errands(gs_host *host, const kd_game *game, kd_errands *list) {
    size_t nodes = game->node_count, edges = game->edge_count;
    if (game->level.grid.cells >= KD_FAR / KD_CHARACTERS ||
        !gs_has_room(host, 4 * (2 * edges + KD_CHARACTERS * nodes) * sizeof(uint64_t)))
        return true;
    if (!(list->before.of_node = gs_alloc(host, nodes, sizeof(kd_set)))) return false;
    kd_find_prerequisites(game, &list->before);
    choose_errands(game, list);
    uint32_t *distances = gs_alloc(host, (list->count + 1) * nodes, sizeof *distances);
    ruler self = {.game = game, .first_into = gs_alloc(host, nodes + 1, sizeof(uint32_t))};
    self.reversed = gs_alloc(host, edges, sizeof *self.reversed);
    self.heap.items = gs_alloc(host, edges + nodes, sizeof *self.heap.items);
    if (!distances || !self.first_into || !self.reversed || !self.heap.items) return false;
    reverse_edges(&self);
    for (size_t i = 0; i < list->count && !gs_stopped(host); i++)
        list->errands[i].distances = measure(&self, &list->errands[i], distances + i * nodes);
    list->to_end = measure(&self, NULL, distances + list->count * nodes);
    gs_free(host, self.heap.items);
    gs_free(host, self.reversed);
    return !gs_stopped(host);
}
