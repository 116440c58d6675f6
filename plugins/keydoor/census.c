#include "census.h"

#include "contracted_graph.h"

enum { MOST_WORK = 1 << 27 };

typedef struct {
    const kd_game *game;
    uint8_t *marks;
    gs_word *ever_set; /* every flag that is set in some state */
    uint32_t *stamps, *queue, stamp;
    size_t queued;
    uint64_t work;
} census;

static void visit(census *self, const gs_word *state, size_t cell) {
    kd_entry entry = kd_entry_effect(self->game, state, kd_tile_at(self->game, cell));
    if (self->stamps[cell] == self->stamp || entry == KD_BLOCKED) return;
    self->stamps[cell] = self->stamp;
    self->marks[cell] = KD_REACHED;
    if (entry == KD_NO_CHANGE) self->queue[self->queued++] = (uint32_t)cell;
}

/* A state of the contracted graph stands for every cell that the player can walk to from there. */
static void mark_walks(census *self, const gs_word *state, size_t origin) {
    const kd_game *game = self->game;
    kd_set jumped = {0};
    self->stamps[origin] = ++self->stamp;
    self->queue[0] = (uint32_t)origin;
    self->queued = 1;
    for (size_t done = 0; done < self->queued; done++, self->work++) {
        GS_EACH_DIRECTION(direction) {
            size_t next = gs_grid_step(&game->level.grid, self->queue[done], direction);
            if (kd_allows_direction(game, next, direction)) visit(self, state, next);
        }
        kd_tile here = kd_tile_at(game, self->queue[done]);
        if (here.form != KD_HUB || kd_set_has(jumped, here.symbol)) continue;
        kd_set_add(&jumped, here.symbol);
        for (uint32_t i = 0; i < game->groups[here.symbol].count; i++)
            visit(self, state, game->teleports[game->groups[here.symbol].first + i]);
    }
}

static bool see_state(void *context, const gs_word *state) {
    census *self = context;
    for (size_t word = 0; word < kd_state_words(self->game); word++)
        self->ever_set[word] |= state[word];
    for (size_t player = 0; player < self->game->level.players; player++) {
        size_t cell = kd_cell_of(self->game, state, player);
        self->marks[cell] = KD_REACHED;
        if (self->game->nodes) mark_walks(self, state, cell);
    }
    return self->work < MOST_WORK;
}

/* A move may pass a cell without ending there. Unless a flag shows that, the hopeful mark stays. */
static bool may_be_passed(const kd_game *game, const kd_tile_kind *kind) {
    for (size_t i = 0; i < game->level.book->move_count; i++)
        if (game->level.book->moves[i].most_reach > 1) return true;
    return kind->slides || kind->sends_to || (kind->becomes && kind->becomes->slides);
}

bool kd_take_census(gs_host *host, const kd_game *game, gs_story *story, kd_reach *reach,
                    bool *is_exact) {
    size_t cells = game->level.grid.cells;
    census self = {game, gs_alloc(host, cells, 1),
                   gs_alloc(host, kd_state_words(game), sizeof(gs_word)),
                   .stamps = gs_alloc(host, 2 * cells, sizeof(uint32_t))};
    if (!self.marks || !self.ever_set || !self.stamps) return false;
    self.queue = self.stamps + cells;
    *is_exact = gs_each_state(story, see_state, &self);
    for (size_t cell = 0; *is_exact && cell < cells; cell++) {
        int symbol = (uint8_t)game->level.grid.tiles[cell];
        const kd_tile_kind *kind = kd_kind_of(game, symbol);
        bool shows_entry = game->changes[symbol].count && !kind->fills;
        bool is_passed = may_be_passed(game, kind) && reach->marks[cell] == KD_REACHED;
        if (shows_entry ? gs_bit(self.ever_set, game->flag_at[cell]) : is_passed)
            self.marks[cell] = KD_REACHED;
        reach->marks[cell] = self.marks[cell];
    }
    return true;
}
