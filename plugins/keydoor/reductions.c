#include "reductions.h"

#include "forms.h"

/* The check of the one-way tiles gives up after visiting so many cells, besides a few for each. */
enum { BASE_WORK = 1 << 22, WORK_A_CELL = 8 };

static bool is_one_way(const kd_game *game, int symbol) {
    return game->ways_in[symbol] && game->ways_in[symbol] != KD_ALL_WAYS;
}

/* Returns whether the flag that a tile sets is among some uses. */
static bool is_among(const kd_game *game, int symbol, kd_uses uses) {
    if (game->changes[symbol].count) return kd_set_has(uses.changes, (size_t)symbol);
    KD_EACH(counter, kd_intersection(uses.counters, game->live_counters))
    if (game->counters[counter].first == game->flag[symbol]) return true;
    return false;
}

static void find_helpful(kd_game *game) {
    kd_uses harmful = kd_harm_to(game, game->level.book->goal);
    KD_EACH(symbol, game->level.present) {
        kd_uses more = kd_harm_to(game, kd_kind_of(game, symbol)->entry.needs);
        harmful.counters = kd_union(harmful.counters, more.counters);
        harmful.changes = kd_union(harmful.changes, more.changes);
    }
    KD_EACH(symbol, game->level.present)
    if (kd_sets_flag(game->form[symbol]) && !is_among(game, symbol, harmful) &&
        (game->form[symbol] == KD_SETS ||
         kd_stays_true(game, kd_kind_of(game, symbol)->entry.needs)))
        kd_set_add(&game->helpful, (size_t)symbol);
}

/* ---- One-way tiles */

typedef struct {
    const kd_game *game;
    uint32_t *marks, *queue; /* A mark is the one-way tile that the cell is known to lead to. */
    uint64_t work;
} way_back;

static bool is_always_open(const kd_game *game, kd_tile tile) {
    return tile.form == KD_PLAIN || tile.form == KD_ENDS || tile.form == KD_HUB ||
           (tile.form == KD_SETS && kd_set_has(game->helpful, tile.symbol));
}

static bool has_unmarked_neighbour(const way_back *self, uint32_t tile) {
    GS_EACH_DIRECTION(direction) {
        size_t next = gs_grid_step(&self->game->level.grid, tile, direction);
        if (kd_allows_direction(self->game, next, direction) && self->marks[next] != tile)
            return true;
    }
    return false;
}

/* Floods backwards from a one-way tile, until every cell that it leads to is known to lead to it.
 */
static bool can_be_walked_back(way_back *self, uint32_t tile) {
    const kd_game *game = self->game;
    size_t queued = 0;
    self->marks[tile] = self->queue[queued++] = tile;
    for (size_t done = 0; has_unmarked_neighbour(self, tile); done++) {
        if (done == queued || !self->work--) return false;
        GS_EACH_DIRECTION(direction) {
            size_t from = gs_grid_step(&game->level.grid, self->queue[done], direction ^ 1);
            if (self->marks[from] == tile ||
                !kd_allows_direction(game, self->queue[done], direction))
                continue;
            self->marks[from] = tile;
            if (is_always_open(game, kd_tile_at(game, from)))
                self->queue[queued++] = (uint32_t)from;
        }
    }
    return true;
}

static bool check_one_way_tiles(gs_host *host, kd_game *game) {
    const gs_grid *grid = &game->level.grid;
    game->is_reversible = gs_has_room(host, 2 * grid->cells * sizeof(uint32_t));
    if (!game->is_reversible) return true;
    uint32_t *room = gs_alloc(host, 2 * grid->cells, sizeof *room);
    if (!room) return false;
    way_back self = {game, room, room + grid->cells, BASE_WORK + WORK_A_CELL * grid->cells};
    for (uint32_t cell = 0; game->is_reversible && cell < grid->cells; cell++)
        game->is_reversible =
            !is_one_way(game, grid->tiles[cell]) || can_be_walked_back(&self, cell);
    gs_free(host, room);
    return true;
}

bool kd_find_reductions(gs_host *host, kd_game *game) {
    bool has_one_way = false;
    find_helpful(game);
    KD_EACH(symbol, game->level.present) {
        if (game->form[symbol] >= KD_FLIPS) return true;
        has_one_way |= is_one_way(game, symbol);
    }
    game->is_reversible = kd_stays_true(game, game->level.book->goal);
    return !game->is_reversible || !has_one_way || check_one_way_tiles(host, game);
}

/* ---- Soft-locks */

static void find_idle(kd_game *game) {
    kd_uses opening = {0};
    KD_EACH(symbol, game->level.present)
    kd_add_uses(&opening, kd_kind_of(game, symbol)->entry.needs);
    KD_EACH(symbol, game->helpful)
    if (game->form[symbol] == KD_SETS && !is_among(game, symbol, opening))
        kd_set_add(&game->idle, (size_t)symbol);
}

/* A teleport is part of its group's hub, and so cannot be a stop. */
static bool mark_stops(const kd_game *game, bool *stops) {
    const gs_grid *grid = &game->level.grid;
    for (size_t cell = 0; cell < grid->cells; cell++) {
        int symbol = (uint8_t)grid->tiles[cell];
        if (!is_one_way(game, symbol) && game->form[symbol] != KD_FLIPS) continue;
        GS_EACH_DIRECTION(direction) {
            size_t next = gs_grid_step(grid, cell, direction);
            if (kd_tile_at(game, next).form == KD_HUB) return false;
            stops[next] |= kd_allows_direction(game, next, direction);
        }
    }
    return true;
}

bool kd_aim_at_softlocks(gs_host *host, kd_game *game, bool *is_exact) {
    *is_exact = game->is_reversible;
    if (game->is_reversible) find_idle(game);
    if (game->is_reversible || game->level.players > 1 ||
        !gs_has_room(host, game->level.grid.cells))
        return true;
    bool *stops = gs_alloc(host, game->level.grid.cells, sizeof *stops);
    if (!stops) return false;
    *is_exact = mark_stops(game, stops);
    game->stops = stops;
    return true;
}
