#include "contracted_graph.h"

/* The budget for building the graph is the work of a cell-by-cell search over at most
 * 2^MAX_FLAG_BITS combinations of flags, plus BASE_WORK, which takes only a moment. Visiting a cell
 * is one unit of work, and an edge counts as EDGE_WORK units. */
enum { MAX_FLAG_BITS = 11, EDGE_WORK = 16, BASE_WORK = 1 << 22, POLL_EVERY = 1 << 16 };

enum { SCRATCH_BLOCKS = 3, FEW_EXITS = 8 };

typedef struct {
    gs_host *host;
    const kd_game *game;
    kd_node *nodes;
    uint32_t node_count;
    uint32_t *node_at, hub_of[KD_CHARACTERS]; /* node numbers from 1; 0 means none yet */

    /* The breadth-first search from one node. It marks the cells and hubs that it visits with
     * `stamp`, which is that node's number counted from 1. */
    uint32_t stamp, *visited, hub_visited[KD_CHARACTERS];
    uint32_t *queue, queued;
    kd_edge *found;
    uint32_t found_count;
    uint64_t work;
    bool lacks_room;

    /* Where there are many exits, the search walks through them and notes only the nearest. That is
     * exact, because a play that passes an exit at which it would end is not a shortest one. */
    bool passes_exits, has_found_exit;
} graph_builder;

static bool is_node(kd_form form) { return form >= KD_ENDS && form != KD_HUB; }

static void add_edge(graph_builder *self, uint32_t *number, size_t cell, uint32_t length) {
    if (!*number) {
        self->nodes[self->node_count] =
            (kd_node){.tile = kd_tile_at(self->game, cell), .cell = (uint32_t)cell};
        *number = ++self->node_count;
    }
    self->found[self->found_count++] = (kd_edge){*number - 1, length};
}

static void enqueue(graph_builder *self, size_t cell) {
    self->visited[cell] = self->stamp;
    self->queue[self->queued++] = (uint32_t)cell;
}

static void visit_neighbours(graph_builder *self, size_t cell, uint32_t length) {
    const gs_grid *grid = &self->game->level.grid;
    GS_EACH_DIRECTION(direction) {
        size_t next = gs_grid_step(grid, cell, direction);
        int tile = (uint8_t)grid->tiles[next];
        kd_form form = self->game->form[tile];
        if (!kd_allows_direction(self->game, next, direction) || self->visited[next] == self->stamp)
            continue;
        if (form == KD_ENDS && self->passes_exits) {
            if (!self->has_found_exit) add_edge(self, &self->node_at[next], next, length);
            self->has_found_exit = true;
        } else if (is_node(form) || (self->game->stops && self->game->stops[next])) {
            self->visited[next] = self->stamp;
            add_edge(self, &self->node_at[next], next, length);
            continue;
        }
        enqueue(self, next);
        if (form != KD_HUB || self->hub_visited[tile] == self->stamp) continue;
        self->hub_visited[tile] = self->stamp;
        add_edge(self, &self->hub_of[tile], next, length);
    }
}

/* Queues the cells where the search from a node begins, and returns their distance from the
 * node. */
static uint32_t enqueue_sources(graph_builder *self, const kd_node *node) {
    if (node->tile.form == KD_HUB) {
        kd_range group = self->game->groups[node->tile.symbol];
        self->hub_visited[node->tile.symbol] = self->stamp;
        for (uint32_t i = 0; i < group.count; i++)
            enqueue(self, self->game->teleports[group.first + i]);
        return 1;
    }
    enqueue(self, node->cell);
    /* Stepping off a switch and on again can be useful, so a switch may have an edge to itself. */
    if (node->tile.form == KD_FLIPS) self->visited[node->cell] = 0;
    return 0;
}

/* The search will hold a few blocks of scratch memory, each with room for every edge and cell. */
static uint64_t room_to_search(const graph_builder *self) {
    return SCRATCH_BLOCKS * sizeof(uint64_t) *
           (self->game->edge_count + self->found_count + self->game->level.grid.cells);
}

static bool find_edges_from(graph_builder *self, kd_node *node) {
    self->stamp++;
    self->queued = self->found_count = 0;
    self->has_found_exit = false;
    bool is_final =
        self->passes_exits || (!self->game->goal.words && !self->game->goal.other_count);
    if (node->tile.form == KD_ENDS && is_final) return true;
    uint32_t length = enqueue_sources(self, node);
    for (uint32_t done = 0, end = 0; done < self->queued; done++) {
        if (done == end) length++, end = self->queued;
        if (++self->work % POLL_EVERY == 0 && gs_stopped(self->host)) return false;
        visit_neighbours(self, self->queue[done], length);
    }
    self->lacks_room = !gs_has_room(self->host, room_to_search(self));
    if (self->lacks_room) return true;
    kd_edge *edges = gs_alloc(self->host, self->found_count, sizeof *edges);
    if (!edges) return false;
    node->edges = memcpy(edges, self->found, self->found_count * sizeof *edges);
    node->edge_count = self->found_count;
    self->work += (uint64_t)self->found_count * EDGE_WORK;
    return true;
}

static uint64_t work_budget(const kd_game *game) {
    uint64_t jumps = game->level.players > 1 ? game->teleport_pairs : 0;
    uint64_t pass = game->level.grid.cells + (jumps < UINT32_MAX ? jumps : UINT32_MAX);
    uint32_t bits = game->flag_count + (game->level.players == 1 ? 2 : 8);
    return BASE_WORK + (pass << (bits < MAX_FLAG_BITS ? bits : MAX_FLAG_BITS));
}

bool kd_contract_graph(gs_host *host, kd_game *game) {
    const kd_level *level = &game->level;
    size_t cells = level->grid.cells, max_nodes = level->start_count + KD_CHARACTERS;
    if (!game->flag_count && level->players == 1) return true;
    KD_EACH(symbol, level->present)
    max_nodes += is_node(game->form[symbol]) ? level->counts[symbol] : 0;
    for (size_t cell = 0; game->stops && cell < cells; cell++) max_nodes += game->stops[cell];
    if (!gs_has_room(host, max_nodes * (sizeof(kd_node) + sizeof(kd_edge)) +
                               4 * cells * sizeof(uint32_t)))
        return true;
    graph_builder self = {.host = host,
                          .game = game,
                          .passes_exits =
                              !game->stops && kd_count_of(level, game->goal.symbols) > FEW_EXITS,
                          .nodes = gs_alloc(host, max_nodes, sizeof(kd_node)),
                          .node_at = gs_alloc(host, cells, sizeof(uint32_t)),
                          .visited = gs_alloc(host, cells, sizeof(uint32_t)),
                          .queue = gs_alloc(host, cells, sizeof(uint32_t)),
                          .found = gs_alloc(host, max_nodes, sizeof(kd_edge))};
    if (!self.nodes || !self.node_at || !self.visited || !self.queue || !self.found) return false;
    for (; self.node_count < level->start_count; self.node_count++)
        self.nodes[self.node_count] =
            (kd_node){.tile.form = KD_PLAIN, .cell = (uint32_t)level->starts[self.node_count]};
    uint32_t expanded = 0;
    for (; expanded < self.node_count && self.work <= work_budget(game) && !self.lacks_room;
         expanded++) {
        if (!find_edges_from(&self, &self.nodes[expanded])) return false;
        game->edge_count += self.found_count;
    }
    bool is_whole = expanded == self.node_count && !self.lacks_room;
    while (!is_whole && expanded) gs_free(host, (void *)self.nodes[--expanded].edges);
    gs_free(host, self.found);
    gs_free(host, self.queue);
    gs_free(host, self.visited);
    gs_free(host, self.node_at);
    if (is_whole) {
        game->nodes = self.nodes;
        game->node_count = self.node_count;
    } else gs_free(host, self.nodes);
    return true;
}
