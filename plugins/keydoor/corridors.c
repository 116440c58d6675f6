#include "corridors.h"

/* Measuring may take as long as searching so many sets of flags cell by cell would, a corridor
 * counting for several cells, and in any case a moment. */
enum { MOST_FLAG_BITS = 8, CORRIDOR_WORK = 16, FREE_WORK = 1 << 22, POLL_EVERY = 1 << 16 };

typedef struct {
    gs_host *host;
    const kd_game *game;
    kd_place *places;
    uint32_t place_count;
    uint32_t *place_at, hub_of[KD_CHARACTERS]; /* numbered from 1 */

    /* The walk from one place. A cell or a hub is marked with that place's number, from 1. */
    uint32_t mark, *marks, hub_marks[KD_CHARACTERS];
    uint32_t *queue, queued;
    kd_corridor *found;
    uint32_t found_count;
    uint64_t work;
} survey;

static bool is_place(kd_role role) {
    return (role >= KD_EXIT && role <= KD_ITEM) || role >= KD_SWITCH;
}

static void add_corridor(survey *self, uint32_t *number, size_t cell, uint32_t length) {
    if (!*number) {
        self->places[self->place_count] =
            (kd_place){.tile = kd_tile_at(self->game, cell), .cell = (uint32_t)cell};
        *number = ++self->place_count;
    }
    self->found[self->found_count++] = (kd_corridor){*number - 1, length};
}

static void enqueue(survey *self, size_t cell) {
    self->marks[cell] = self->mark;
    self->queue[self->queued++] = (uint32_t)cell;
}

static void visit_neighbours(survey *self, size_t cell, uint32_t length) {
    const gs_grid *grid = &self->game->level.grid;
    GS_EACH_DIRECTION(direction) {
        size_t next = gs_grid_step(grid, cell, direction);
        int tile = (uint8_t)grid->tiles[next];
        kd_role role = self->game->role[tile];
        if (!kd_admits(role, direction) || self->marks[next] == self->mark) continue;
        if (is_place(role)) {
            self->marks[next] = self->mark;
            add_corridor(self, &self->place_at[next], next, length);
            continue;
        }
        enqueue(self, next);
        if (role != KD_TELEPORT || self->hub_marks[tile] == self->mark) continue;
        self->hub_marks[tile] = self->mark;
        add_corridor(self, &self->hub_of[tile], next, length);
    }
}

/* Returns the length of the way to what it has queued. */
static uint32_t set_out(survey *self, const kd_place *place) {
    if (place->tile.role == KD_TELEPORT) {
        kd_flags group = self->game->flags[place->tile.character];
        self->hub_marks[place->tile.character] = self->mark;
        for (uint32_t i = 0; i < group.count; i++)
            enqueue(self, self->game->teleports[group.first + i]);
        return 1;
    }
    enqueue(self, place->cell);
    /* A switch is worth stepping off and on again, so it may have a corridor to itself. */
    if (place->tile.role == KD_SWITCH) self->marks[place->cell] = 0;
    return 0;
}

static bool measure_from(survey *self, kd_place *place) {
    self->mark++;
    self->queued = self->found_count = 0;
    if (place->tile.role == KD_EXIT && self->game->level.legend->goals == KD_GOAL_EXIT) return true;
    uint32_t length = set_out(self, place);
    for (uint32_t done = 0, end = 0; done < self->queued; done++) {
        if (done == end) length++, end = self->queued;
        if (++self->work % POLL_EVERY == 0 && gs_stopped(self->host)) return false;
        visit_neighbours(self, self->queue[done], length);
    }
    kd_corridor *corridors = gs_alloc(self->host, self->found_count, sizeof *corridors);
    if (!corridors) return false;
    place->corridors = memcpy(corridors, self->found, self->found_count * sizeof *corridors);
    place->corridor_count = self->found_count;
    self->work += (uint64_t)self->found_count * CORRIDOR_WORK;
    return true;
}

static uint64_t work_allowed(const kd_game *game) {
    uint64_t pass = game->level.grid.cells +
                    (game->teleport_pairs < UINT32_MAX ? game->teleport_pairs : UINT32_MAX);
    bool is_small = game->level.players == 1 && game->flag_count + 2 < MOST_FLAG_BITS;
    return FREE_WORK + (pass << (is_small ? game->flag_count + 2 : MOST_FLAG_BITS));
}

bool kd_measure(gs_host *host, kd_game *game) {
    const kd_level *level = &game->level;
    size_t cells = level->grid.cells, most_places = level->start_count + KD_CHARACTERS;
    if (!game->flag_count && level->players == 1 && game->teleport_pairs <= cells) return true;
    for (size_t cell = 0; cell < cells; cell++)
        most_places += is_place(game->role[(int)level->grid.tiles[cell]]);
    survey self = {.host = host,
                   .game = game,
                   .places = gs_alloc(host, most_places, sizeof(kd_place)),
                   .place_at = gs_alloc(host, cells, sizeof(uint32_t)),
                   .marks = gs_alloc(host, cells, sizeof(uint32_t)),
                   .queue = gs_alloc(host, cells, sizeof(uint32_t)),
                   .found = gs_alloc(host, most_places, sizeof(kd_corridor))};
    if (!self.places || !self.place_at || !self.marks || !self.queue || !self.found) return false;
    for (; self.place_count < level->start_count; self.place_count++)
        self.places[self.place_count] =
            (kd_place){.tile.role = KD_FLOOR, .cell = (uint32_t)level->starts[self.place_count]};
    uint32_t measured = 0;
    for (; measured < self.place_count && self.work <= work_allowed(game); measured++) {
        if (!measure_from(&self, &self.places[measured])) return false;
        game->corridor_count += self.found_count;
    }
    gs_free(host, self.found);
    gs_free(host, self.queue);
    gs_free(host, self.marks);
    gs_free(host, self.place_at);
    if (measured < self.place_count) return true;
    game->places = self.places;
    game->place_count = self.place_count;
    return true;
}
