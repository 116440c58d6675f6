/* The rules of tiles.c again, for up to 60 states at a time.
 *
 * The five highest tiles are the *inner* ones, and the rest are *outer*. A *frame* says where the
 * blank is, and which positions in the reading order hold inner tiles. A block is a frame and an
 * order of the outer tiles. A lane is an order of the inner tiles; their parity follows from the
 * rest, so 60 lanes hold the 120 orders.
 *
 * A move takes one tile from one position of the reading order to another. So it leads to one other
 * frame, and either *shifts* a tile within the outer order or within the inner one. */
#include "tiles.h"

#include <gridsearch/blocks.h>

enum { MOST_INNER = 5, MOST_OUTER = 8, MOST_POSITIONS = MOST_INNER + MOST_OUTER };

/* For each parity and each byte of a set of lanes, the lanes that a shift takes them to. */
typedef uint64_t lane_map[2][8][256];

typedef struct {
    uint32_t first_block;  /* of the frame that it leads to */
    const uint16_t *outer; /* the new outer order, by the old one */
    lane_map *inner;       /* NULL if the inner order stays */
} move;

typedef struct {
    move moves[4];
    uint16_t inner_positions; /* a bit for each */
    uint8_t move_count;
    bool inner_is_odd; /* when the outer order is even */
} frame;

typedef struct {
    const board *board;
    unsigned inner, outer;           /* numbers of tiles */
    uint32_t orders, frames_a_blank; /* orders of the outer tiles, and frames for each blank cell */
    frame *frames;
    uint16_t *frame_of; /* among those of one blank cell, by its inner positions */
    bool *outer_is_odd;
    gs_block goal;

    /* Each shift's table is made when it is first needed. They are indexed by from and to. */
    uint16_t *outer_shifts[MOST_OUTER][MOST_OUTER];
    lane_map *inner_shifts[MOST_INNER][MOST_INNER];
} layout;

static unsigned inner_tiles(const board *self) {
    return self->cells - 1 < MOST_INNER ? self->cells - 1 : MOST_INNER;
}

static uint64_t count_blocks(const void *instance) {
    const board *self = instance;
    if (self->cells - 1 > MOST_POSITIONS) return 0;
    return gs_factorial(self->cells) / gs_factorial(inner_tiles(self));
}

static unsigned bits_below(unsigned bits, unsigned position) {
    return (unsigned)gs_count_lanes(bits & ((1U << position) - 1));
}

/* Takes the element at `from` out of a packed sequence, and puts it back at `to`. */
static uint64_t shifted(uint64_t sequence, unsigned width, unsigned from, unsigned to) {
    uint64_t element = sequence >> from * width & ((1U << width) - 1);
    uint64_t low = (UINT64_C(1) << from * width) - 1;
    sequence = (sequence & low) | (sequence >> width & ~low);
    low = (UINT64_C(1) << to * width) - 1;
    return (sequence & low) | element << to * width | (sequence & ~low) << width;
}

/* ---- Places */

static uint64_t lane_of(const layout *self, gs_word inner_order) {
    return gs_permutation_rank(inner_order, self->inner, self->inner) / 2;
}

static uint64_t place_of(const void *tables, const gs_word *state) {
    const layout *self = tables;
    gs_word order = order_of(*state), inner = 0, outer = 0;
    unsigned positions = 0;
    for (unsigned position = self->inner + self->outer; position-- > 0;) {
        unsigned tile = tile_at(order, position);
        if (tile < self->outer) outer = outer << 4 | tile;
        else inner = inner << 4 | (tile - self->outer);
        positions = positions << 1 | (tile >= self->outer);
    }
    uint64_t index = (uint64_t)blank_of(*state) * self->frames_a_blank + self->frame_of[positions];
    uint64_t number = index * self->orders + gs_permutation_rank(outer, self->outer, self->outer);
    return number * 64 + lane_of(self, inner);
}

static void state_at(const void *tables, uint64_t place, gs_word *state) {
    const layout *self = tables;
    uint64_t index = place / 64 / self->orders, order = place / 64 % self->orders;
    const frame *at = &self->frames[index];
    gs_word outer = gs_permutation_unrank(order, self->outer, self->outer);
    gs_word inner = gs_permutation_unrank(place % 64 * 2, self->inner, self->inner);
    if (gs_permutation_is_odd(inner, self->inner) !=
        (at->inner_is_odd != self->outer_is_odd[order]))
        inner = gs_permutation_unrank(place % 64 * 2 + 1, self->inner, self->inner);
    *state = 0;
    for (unsigned position = 0; position < self->inner + self->outer; position++) {
        bool is_inner = at->inner_positions >> position & 1;
        gs_word *tiles = is_inner ? &inner : &outer;
        unsigned cell = position + (position >= index / self->frames_a_blank);
        *state |= (*tiles % 16 + 1 + (is_inner ? self->outer : 0)) << 4 * cell;
        *tiles >>= 4;
    }
}

/* ---- The tables. Each function that makes one returns NULL after a failure. */

static uint16_t *outer_shift(gs_host *host, layout *self, unsigned from, unsigned to) {
    uint16_t **table = &self->outer_shifts[from][to];
    if (*table || !(*table = gs_alloc(host, self->orders, sizeof **table))) return *table;
    for (uint32_t rank = 0; rank < self->orders; rank++) {
        gs_word order = shifted(gs_permutation_unrank(rank, self->outer, self->outer), 4, from, to);
        (*table)[rank] = (uint16_t)gs_permutation_rank(order, self->outer, self->outer);
    }
    return *table;
}

static lane_map *inner_shift(gs_host *host, layout *self, unsigned from, unsigned to) {
    lane_map **map = &self->inner_shifts[from][to];
    if (*map || !(*map = gs_alloc(host, 1, sizeof **map))) return *map;
    for (unsigned rank = 0; rank < gs_factorial(self->inner); rank++) {
        gs_word order = gs_permutation_unrank(rank, self->inner, self->inner);
        uint64_t *by_byte = (**map)[gs_permutation_is_odd(order, self->inner)][rank / 2 / 8];
        uint64_t after = UINT64_C(1) << lane_of(self, shifted(order, 4, from, to));
        /* The lanes come in order, so each one doubles the part of its table that is filled. */
        for (unsigned bit = 1U << rank / 2 % 8, lower = 0; lower < bit; lower++)
            by_byte[bit + lower] = by_byte[lower] | after;
    }
    return *map;
}

/* Adds the move that takes the blank to a neighbouring cell. */
static bool add_move(gs_host *host, layout *self, frame *at, unsigned blank, unsigned cell) {
    unsigned from = cell - (cell > blank), to = blank - (blank > cell);
    unsigned before = at->inner_positions, after = (unsigned)shifted(before, 1, from, to);
    bool is_inner = before >> from & 1;
    from = bits_below(is_inner ? before : ~before, from);
    to = bits_below(is_inner ? after : ~after, to);
    move *added = &at->moves[at->move_count++];
    added->first_block = (cell * self->frames_a_blank + self->frame_of[after]) * self->orders;
    added->outer = is_inner ? outer_shift(host, self, 0, 0) : outer_shift(host, self, from, to);
    if (!is_inner || from == to) return added->outer != NULL;
    added->inner = inner_shift(host, self, from, to);
    return added->outer && added->inner;
}

/* A vertical move carries a tile past one fewer tiles than a row has. */
static bool row_parity(const board *puzzle, unsigned blank) {
    return blank / puzzle->columns * (puzzle->columns - 1) % 2;
}

static bool make_frame(gs_host *host, layout *self, unsigned blank, unsigned positions) {
    const board *puzzle = self->board;
    unsigned tiles = self->inner + self->outer, inversions = 0;
    for (unsigned position = 0; position < tiles; position++)
        if (!(positions >> position & 1)) inversions += bits_below(positions, position);
    inversions += gs_permutation_is_odd(order_of(puzzle->start), tiles);
    inversions += row_parity(puzzle, blank) != row_parity(puzzle, blank_of(puzzle->start));
    frame *made = &self->frames[blank * self->frames_a_blank + self->frame_of[positions]];
    made->inner_positions = (uint16_t)positions;
    made->inner_is_odd = inversions % 2;
    for (int direction = 0; direction < 4; direction++) {
        unsigned cell = puzzle->beside[blank][direction];
        if (cell != blank && !add_move(host, self, made, blank, cell)) return false;
    }
    return true;
}

static bool make_layout(gs_host *host, const void *instance, void *tables) {
    const board *puzzle = instance;
    layout *self = tables;
    unsigned tiles = puzzle->cells - 1;
    self->board = puzzle;
    self->inner = inner_tiles(puzzle);
    self->outer = tiles - self->inner;
    self->orders = (uint32_t)gs_factorial(self->outer);
    self->frames = gs_alloc(host, count_blocks(puzzle) / self->orders, sizeof *self->frames);
    self->frame_of = gs_alloc(host, (size_t)1 << tiles, sizeof *self->frame_of);
    self->outer_is_odd = gs_alloc(host, self->orders, sizeof *self->outer_is_odd);
    if (!self->frames || !self->frame_of || !self->outer_is_odd) return false;
    for (uint32_t rank = 0; rank < self->orders; rank++)
        self->outer_is_odd[rank] = gs_permutation_is_odd(
            gs_permutation_unrank(rank, self->outer, self->outer), self->outer);
    for (unsigned positions = 0; positions >> tiles == 0; positions++)
        if (gs_count_lanes(positions) == self->inner)
            self->frame_of[positions] = (uint16_t)self->frames_a_blank++;
    for (unsigned blank = 0; blank < puzzle->cells; blank++)
        for (unsigned positions = 0; positions >> tiles == 0; positions++)
            if (gs_count_lanes(positions) == self->inner &&
                !make_frame(host, self, blank, positions))
                return false;

    /* A goal of the wrong parity has no place of its own. */
    gs_word at_goal;
    uint64_t place = place_of(self, &puzzle->goal);
    state_at(self, place, &at_goal);
    self->goal = (gs_block){place / 64, (uint64_t)(at_goal == puzzle->goal) << place % 64};
    return true;
}

/* ---- The rules */

static void expand(const void *tables, gs_block from, gs_sink *out) {
    const layout *self = tables;
    const frame *at = &self->frames[(uint32_t)from.number / self->orders];
    uint32_t order = (uint32_t)from.number % self->orders;
    bool is_odd = at->inner_is_odd != self->outer_is_odd[order];
    for (const move *next = at->moves, *end = next + at->move_count; next < end; next++) {
        uint64_t lanes = from.lanes;
        if (next->inner) {
            lanes = 0;
#pragma GCC unroll 8
            for (unsigned byte = 0; byte < 8; byte++)
                lanes |= (*next->inner)[is_odd][byte][from.lanes >> 8 * byte & 255];
        }
        gs_emit_block(out, next->first_block + next->outer[order], lanes);
    }
}

static uint64_t goal_lanes(const void *tables, uint64_t number) {
    const layout *self = tables;
    return number == self->goal.number ? self->goal.lanes : 0;
}

GS_BLOCKS(board_blocks, .tables_size = sizeof(layout), .count = count_blocks,
          .prepare = make_layout, .place_of = place_of, .state_at = state_at, .expand = expand,
          .accepted = goal_lanes);
