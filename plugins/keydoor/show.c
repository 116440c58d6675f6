#include "show.h"

#include "macro_moves.h"

/* A breadth-first search over cells, which reconstructs the walk behind a macro move. */
typedef struct {
    const kd_game *game;
    const gs_word *state;
    size_t origin, target;
    uint32_t *parent, *queue, queued; /* in scratch memory; `parent` is zeroed after use */
    size_t last;                      /* the cell from which the target was entered */
    bool jumped[KD_CHARACTERS];
    bool passes_exits;
} walk_search;

size_t kd_text_scratch_size(const kd_game *game) {
    return 2 * game->level.grid.cells * sizeof(uint32_t);
}

static void visit(walk_search *self, size_t from, size_t cell) {
    kd_tile tile = kd_tile_at(self->game, cell);
    kd_entry entry = kd_entry_effect(self->game, self->state, tile);
    if (cell == self->target) self->last = from;
    else if (!self->parent[cell] && entry != KD_BLOCKED &&
             (!kd_ends_macro_move(self->game, self->state, tile, entry) ||
              (self->passes_exits && tile.role == KD_EXIT))) {
        self->parent[cell] = (uint32_t)from;
        self->queue[self->queued++] = (uint32_t)cell;
    }
}

static void expand_cell(walk_search *self, size_t cell) {
    const kd_game *game = self->game;
    GS_EACH_DIRECTION(direction) {
        size_t next = gs_grid_step(&game->level.grid, cell, direction);
        if (kd_allows_direction(kd_tile_at(game, next).role, direction)) visit(self, cell, next);
    }
    kd_tile here = kd_tile_at(game, cell);
    if (here.role != KD_TELEPORT || self->jumped[here.character]) return;
    self->jumped[here.character] = true;
    kd_range group = game->flags[here.character];
    for (uint32_t i = 0; i < group.count; i++) visit(self, cell, game->teleports[group.first + i]);
}

/* The moves of a step are either printed or drawn. */
typedef struct {
    gs_text *text;
    gs_canvas *canvas;
    void *scratch;
} move_output;

static void put_move(const kd_game *game, const gs_word *state, size_t player, size_t from,
                     size_t to, const move_output *out) {
    const gs_grid *grid = &game->level.grid;
    if (out->text) {
        if (game->level.players > 1) gs_print(out->text, "%zu:", player + 1);
        gs_grid_print_move(grid, from, to, out->text);
        return;
    }
    kd_tile tile = kd_tile_at(game, to);
    bool is_thing = tile.role == KD_KEY || tile.role == KD_SMALL_KEY || tile.role == KD_ITEM;
    gs_draw_move(out->canvas, player, gs_grid_row(grid, to), gs_grid_column(grid, to), GS_WALK);
    if (is_thing && kd_entry_effect(game, state, tile) == KD_CHANGE)
        gs_draw_pick_up(out->canvas, gs_grid_row(grid, to), gs_grid_column(grid, to));
}

/* Puts out the player's shortest walk and returns true, provided that its length equals `cost`. */
static bool put_walk(walk_search self, size_t player, uint64_t cost, const move_output *out) {
    self.parent[self.origin] = self.queue[self.queued++] = (uint32_t)self.origin;
    for (uint32_t done = 0; done < self.queued && !self.last; done++)
        expand_cell(&self, self.queue[done]);

    /* Reverse the parent links, so that they lead from the origin to the target. */
    uint64_t length = 0;
    for (size_t cell = self.last, next = self.target; cell; length++) {
        size_t previous = cell == self.origin ? 0 : self.parent[cell];
        self.parent[cell] = (uint32_t)next;
        next = cell, cell = previous;
    }
    for (size_t cell = self.origin, move = 0; length == cost && move < cost; move++) {
        put_move(self.game, self.state, player, cell, self.parent[cell], out);
        cell = self.parent[cell];
    }
    while (self.queued) self.parent[self.queue[--self.queued]] = 0;
    return length == cost;
}

static void put_step(const kd_game *game, const gs_word *from, const gs_word *to, uint64_t cost,
                     const move_output *out) {
    size_t players = game->level.players, mover = 0;
    while (mover < players && kd_position(game, from, mover) == kd_position(game, to, mover))
        mover++;
    if (!game->nodes) {
        put_move(game, from, mover, kd_position(game, from, mover), kd_position(game, to, mover),
                 out);
        return;
    }
    walk_search walk = {.game = game, .state = from};
    walk.parent = (uint32_t *)((char *)out->scratch + kd_macro_scratch_size(game));
    walk.queue = walk.parent + game->level.grid.cells;
    /* If no player's position changed, one of them stepped off a switch and on again. */
    for (size_t attempt = 0; attempt < 2 * players; attempt++) {
        size_t player = attempt % players;
        walk.passes_exits = attempt >= players; /* as a precomputed path may, off the best route */
        walk.origin = kd_cell_of(game, from, player);
        walk.target = kd_cell_of(game, to, player);
        bool may_have_moved =
            mover < players ? player == mover : kd_tile_at(game, walk.origin).role == KD_SWITCH;
        if (may_have_moved && put_walk(walk, player, cost, out)) return;
    }
}

void kd_move_text(const void *instance, const gs_word *from, const gs_word *to, uint64_t cost,
                  gs_text *out) {
    put_step(instance, from, to, cost, &(move_output){.text = out, .scratch = out->scratch});
}

void kd_draw_step(const void *instance, const gs_word *from, const gs_word *to, uint64_t cost,
                  gs_canvas *canvas) {
    put_step(instance, from, to, cost,
             &(move_output){.canvas = canvas, .scratch = canvas->scratch});
}

void kd_state_text(const void *instance, const gs_word *state, gs_text *out) {
    const kd_game *game = instance;
    for (size_t player = 0; player < game->level.players; player++) {
        if (player) gs_print(out, " and ");
        gs_grid_print_cell(&game->level.grid, kd_cell_of(game, state, player), out);
    }
    for (int tile = 0; tile < KD_CHARACTERS; tile++) {
        kd_role role = game->role[tile];
        bool is_used_up = role == KD_KEY || (role >= KD_SMALL_KEY && role <= KD_ITEM);
        uint32_t count = is_used_up ? kd_count_set(state, game->flags[tile]) : 0;
        if (count)
            gs_print(out, ", %u of '%c' %s", count, tile, role == KD_SMALL_DOOR ? "open" : "taken");
        if (role == KD_SWITCH && gs_bit(state, game->flags[tile].first))
            gs_print(out, ", switched");
    }
}

void kd_draw_board(const void *instance, gs_canvas *canvas) {
    static const gs_shape shapes[KD_ROLES] = {
        GS_WALL,         GS_FLOOR,        GS_START,         GS_EXIT,     GS_KEY,
        GS_DOOR,         GS_SMALL_KEY,    GS_SMALL_DOOR,    GS_ITEM,     GS_ONE_WAY_UP,
        GS_ONE_WAY_DOWN, GS_ONE_WAY_LEFT, GS_ONE_WAY_RIGHT, GS_TELEPORT, GS_SWITCH,
        GS_SWITCH_OPEN,  GS_SWITCH_SHUT};
    const kd_level *level = &((const kd_game *)instance)->level;
    const char border[] = {level->legend->tiles[0], '\0'};
    if (!gs_grid_draw_begin(&level->grid, border, canvas)) return;
    for (kd_role role = 0; role < KD_ROLES; role++)
        if (role != KD_START || level->legend->starts == KD_ANY)
            gs_grid_draw_tiles(&level->grid, level->legend->lists[role], shapes[role], canvas);
}

void kd_draw_state(const void *instance, const gs_word *state, gs_canvas *canvas) {
    const kd_game *game = instance;
    const gs_grid *grid = &game->level.grid;
    for (size_t player = 0; player < game->level.players; player++) {
        size_t cell = kd_cell_of(game, state, player);
        char label[2] = "";
        if (game->level.players > 1 && player < 9) label[0] = "123456789"[player];
        gs_draw(canvas, gs_grid_row(grid, cell), gs_grid_column(grid, cell), GS_PLAYER, 0, label);
    }
}
