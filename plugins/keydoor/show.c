#include "show.h"

#include "board.h"
#include "macro_moves.h"
#include "words.h"

#include <inttypes.h>

/* A breadth-first search over cells, which reconstructs the walk behind a macro move. */
typedef struct {
    const kd_game *game;
    const gs_word *state;
    size_t origin, target;
    uint32_t *parent, *queue, queued; /* in scratch memory; `parent` is zeroed after use */
    size_t last;                      /* the cell from which the target was entered */
    bool jumped[KD_CHARACTERS];
    bool is_lenient; /* It passes exits, as a precomputed path may, and idle tiles. */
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
              (self->is_lenient &&
               (tile.form == KD_ENDS || kd_set_has(self->game->idle, tile.symbol))))) {
        self->parent[cell] = (uint32_t)from;
        self->queue[self->queued++] = (uint32_t)cell;
    }
}

static void expand_cell(walk_search *self, size_t cell) {
    const kd_game *game = self->game;
    GS_EACH_DIRECTION(direction) {
        size_t next = gs_grid_step(&game->level.grid, cell, direction);
        if (kd_allows_direction(game, next, direction)) visit(self, cell, next);
    }
    kd_tile here = kd_tile_at(game, cell);
    if (here.form != KD_HUB || self->jumped[here.symbol]) return;
    self->jumped[here.symbol] = true;
    kd_range group = game->groups[here.symbol];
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
    bool is_thing = kd_can_be_picked_up(kd_kind_of(game, tile.symbol));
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

/* A single move is found again by making every move, until one has the right result. */
typedef struct {
    const gs_word *from, *to;
    uint64_t cost;
    const move_output *out;
} move_search;

static void print_play(const kd_play *play, gs_text *out) {
    static const char *const turns[] = {"", "turn-right", "turn-back", "turn-left"};
    const gs_grid *grid = &play->view.level->grid;
    bool is_one_step = play->down * play->down + play->across * play->across == 1 &&
                       play->step->move->most_reach == 1;
    if (play->view.level->players > 1) gs_print(out, "%zu:", play->player + 1);
    if (play->step->kind == KD_TURN) gs_print(out, "%s", turns[play->step->quarters]);
    else if (is_one_step) gs_print(out, "%c", " UDLR"[play->view.direction]);
    else
        gs_print(out, "@%zu,%zu", gs_grid_row(grid, play->view.cell) + 1,
                 gs_grid_column(grid, play->view.cell) + 1);
}

static void draw_play(const kd_play *play, const gs_word *from, gs_canvas *canvas) {
    const kd_game *game = play->view.game;
    const gs_grid *grid = &game->level.grid;
    size_t end = play->view.cell, cell = kd_position(game, from, play->player);
    size_t offset = (size_t)play->down * grid->stride + (size_t)play->across;
    gs_draw_move(canvas, play->player, gs_grid_row(grid, end), gs_grid_column(grid, end),
                 play->has_pushed ? GS_PUSH : GS_WALK);
    /* The move may have passed through other cells on a line. */
    while (cell != end) {
        cell = offset && cell + offset < grid->cells ? cell + offset : end;
        int symbol = (unsigned char)grid->tiles[cell];
        uint32_t flag = game->changes[symbol].count ? game->flag_at[cell] : game->flag[symbol];
        bool has_flag = game->changes[symbol].count || game->form[symbol] == KD_SETS;
        if (has_flag && kd_can_be_picked_up(kd_kind_of(game, symbol)) &&
            gs_bit(from, flag) != gs_bit(play->state, flag))
            gs_draw_pick_up(canvas, gs_grid_row(grid, cell), gs_grid_column(grid, cell));
    }
}

static bool put_if_it_matches(void *context, const kd_play *play) {
    const move_search *search = context;
    if ((uint64_t)play->cost != search->cost ||
        memcmp(play->state, search->to, kd_state_words(play->view.game) * sizeof(gs_word)) != 0)
        return true;
    if (search->out->text) print_play(play, search->out->text);
    else draw_play(play, search->from, search->out->canvas);
    return false;
}

/* A move into a hub is a move onto any of its teleports. The jump from there is from no cell in
 * particular. */
static size_t neighbour_with(const gs_grid *grid, size_t cell, char symbol) {
    int direction = 0;
    while (direction < GS_RIGHT && grid->tiles[gs_grid_step(grid, cell, direction)] != symbol)
        direction++;
    return gs_grid_step(grid, cell, direction);
}

static void put_step(const kd_game *game, const gs_word *from, const gs_word *to, uint64_t cost,
                     const move_output *out) {
    if (!game->is_simple) {
        kd_each_move(game, from, out->scratch, kd_state_words(game), put_if_it_matches,
                     &(move_search){from, to, cost, out});
        return;
    }
    size_t players = game->level.players, mover = 0;
    while (mover < players && kd_position(game, from, mover) == kd_position(game, to, mover))
        mover++;
    if (!game->nodes) {
        size_t cells = game->level.grid.cells, origin = kd_position(game, from, mover),
               target = kd_position(game, to, mover);
        if (target >= cells)
            target = neighbour_with(&game->level.grid, origin, (char)(target - cells));
        put_move(game, from, mover, origin < cells ? origin : 0, target, out);
        return;
    }
    walk_search walk = {.game = game, .state = from};
    walk.parent = (uint32_t *)((char *)out->scratch + kd_macro_scratch_size(game));
    walk.queue = walk.parent + game->level.grid.cells;
    /* If no player's position changed, one of them stepped off a switch and on again. */
    for (size_t attempt = 0; attempt < 2 * players; attempt++) {
        size_t player = attempt % players;
        walk.is_lenient = attempt >= players;
        walk.origin = kd_cell_of(game, from, player);
        walk.target = kd_cell_of(game, to, player);
        bool may_have_moved =
            mover < players ? player == mover : kd_tile_at(game, walk.origin).form == KD_FLIPS;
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
    kd_draw_changes(instance, from, to, canvas);
}

/* Prints a phrase such as "'K' open at 2,1 and 2,3". */
static void print_changes(const kd_game *game, const gs_word *state, int symbol, gs_text *out) {
    const gs_grid *grid = &game->level.grid;
    const kd_tile_kind *kind = kd_kind_of(game, symbol);
    const char *joint = "at";
    gs_print(out, ", '%c' %s", symbol,
             kind->fills                 ? "filled"
             : kd_can_be_picked_up(kind) ? "taken"
                                         : "open");
    for (size_t cell = 0; (cell = gs_grid_find(grid, (char)symbol, cell));) {
        if (!gs_bit(state, game->flag_at[cell])) continue;
        gs_print(out, " %s %zu,%zu", joint, gs_grid_row(grid, cell) + 1,
                 gs_grid_column(grid, cell) + 1);
        joint = "and";
    }
}

void kd_state_text(const void *instance, const gs_word *state, gs_text *out) {
    const kd_game *game = instance;
    for (size_t player = 0; player < game->level.players; player++) {
        if (player) gs_print(out, " and ");
        gs_grid_print_cell(&game->level.grid, kd_cell_of(game, state, player), out);
    }
    KD_EACH(counter, game->live_counters) {
        static const char *const headings[] = {"nowhere", "up", "down", "left", "right"};
        const char *name = game->level.book->counters[counter].name;
        int64_t value = kd_counter_value(game, state, (size_t)counter);
        if (counter == KD_HEADING) gs_print(out, ", facing %s", headings[value]);
        else if (game->counters[counter].most > 1) gs_print(out, ", %s %" PRId64, name, value);
        else if (value) gs_print(out, ", %s", name);
    }
    KD_EACH(symbol, game->changing) {
        if (kd_count_set(state, game->changes[symbol])) print_changes(game, state, symbol, out);
    }
    for (size_t i = 0; i < game->crate_count; i++) {
        if (!kd_crate(game, state, i)) continue;
        gs_print(out, ", crate at ");
        gs_grid_print_cell(&game->level.grid, kd_crate(game, state, i), out);
    }
}
