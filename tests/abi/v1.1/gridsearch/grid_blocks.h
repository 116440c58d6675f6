/* Optional helpers that arrange the cells of a grid in blocks. gridsearch-blocks(3) is their
 * manual.
 *
 * There are two layouts. *Squares* are for a plugin that counts, and whose state is a cell.
 * *Diamonds* are for the fewest moves, where a state is a cell and an inventory. A *plane* is an
 * array with a word for each block, which says which of its cells hold one of a set of tiles. */
#ifndef GRIDSEARCH_GRID_BLOCKS_H
#define GRIDSEARCH_GRID_BLOCKS_H

#include <gridsearch/blocks.h>
#include <gridsearch/grid.h>

/* In both layouts the lanes are 8 lines of 8, and a line is a byte. These are the ends of the
 * lines. */
#define GS_LOW_BITS UINT64_C(0x0101010101010101)
#define GS_HIGH_BITS UINT64_C(0x8080808080808080)

/* ---- Squares: a block is 8 columns of 8 cells. Empty blocks surround the board. -------------- */

/* A plugin's tables must begin with this struct, so that the functions below serve as callbacks. */
typedef struct gs_squares {
    gs_grid grid;
    size_t across; /* from a block to the one below it */
    const uint64_t *passable;
    gs_host *host;
} gs_squares;

static inline size_t gs_squares_across(const gs_grid *grid) { return (grid->columns + 7) / 8 + 1; }

static inline uint64_t gs_squares_count(const gs_grid *grid) {
    return ((grid->rows + 7) / 8 + 2) * gs_squares_across(grid);
}

/* Returns the plane of a set of ASCII tiles, or NULL after a failure. */
static inline uint64_t *gs_squares_plane(gs_host *host, const gs_grid *grid, const char *tiles) {
    uint64_t *plane = (uint64_t *)gs_alloc(host, gs_squares_count(grid), sizeof(uint64_t));
    size_t across = gs_squares_across(grid);
    if (plane) host->match_tiles(host, grid, tiles, plane + across, across);
    return plane;
}

/* `passable` lists every tile that can ever be entered. Returns false after a failure. */
static inline bool gs_squares_make(gs_host *host, gs_squares *squares, const gs_grid *grid,
                                   const char *passable) {
    squares->host = host;
    squares->grid = *grid;
    squares->across = gs_squares_across(grid);
    squares->passable = gs_squares_plane(host, grid, passable);
    return squares->passable != NULL;
}

/* Fills an array of zeros with the plane of a set of tiles. It is meant for open_lanes. */
static inline void gs_squares_match(const gs_squares *squares, const char *tiles, uint64_t *plane) {
    squares->host->match_tiles(squares->host, &squares->grid, tiles, plane + squares->across,
                               squares->across);
}

/* Returns the cell in a lane of a block. */
static inline size_t gs_squares_cell(const gs_squares *squares, uint64_t number, unsigned lane) {
    uint32_t across = (uint32_t)squares->across, block = (uint32_t)number - across;
    return gs_grid_cell(&squares->grid, (size_t)(block / across) * 8 + lane % 8,
                        (size_t)(block % across) * 8 + lane / 8);
}

static inline uint64_t gs_squares_place_of(const void *tables, const gs_word *cell) {
    const gs_squares *squares = (const gs_squares *)tables;
    uint32_t stride = (uint32_t)squares->grid.stride;
    size_t row = (uint32_t)*cell / stride - 1, column = (uint32_t)*cell % stride - 1;
    return ((row / 8 + 1) * squares->across + column / 8) * 64 + column % 8 * 8 + row % 8;
}

static inline void gs_squares_state_at(const void *tables, uint64_t place, gs_word *cell) {
    *cell = gs_squares_cell((const gs_squares *)tables, place / 64, place % 64);
}

/* Returns the lanes of the same block that are one move from these. */
static inline uint64_t gs_squares_neighbours(uint64_t lanes) {
    return (lanes << 1 & ~GS_LOW_BITS) | (lanes >> 1 & ~GS_HIGH_BITS) | lanes << 8 | lanes >> 8;
}

/* Emits every passable cell that is one move from these. */
static inline void gs_squares_expand(const void *tables, gs_block from, gs_sink *out) {
    const gs_squares *squares = (const gs_squares *)tables;
    const uint64_t *passable = squares->passable;
    uint64_t here = from.number, above = here - squares->across, below = here + squares->across;
    uint64_t within = gs_squares_neighbours(from.lanes) & ~from.lanes & passable[here];
    uint64_t up = from.lanes << 7 & GS_HIGH_BITS & passable[above];
    uint64_t down = from.lanes >> 7 & GS_LOW_BITS & passable[below];
    uint64_t left = from.lanes << 56 & passable[here - 1];
    uint64_t right = from.lanes >> 56 & passable[here + 1];
    gs_emit_block(out, here, within);
    gs_emit_block(out, above, up);
    gs_emit_block(out, below, down);
    gs_emit_block(out, here - 1, left);
    gs_emit_block(out, here + 1, right);
}

/* Emits every passable cell on the edge of the board. */
static inline void gs_squares_emit_edge(const gs_squares *squares, gs_sink *out) {
    size_t last_row = squares->grid.rows - 1, last_column = squares->grid.columns - 1;
    size_t first = squares->across, down = last_row / 8 * squares->across, right = last_column / 8;
    for (size_t top = first; top <= first + right; top++) {
        gs_emit_block(out, top, GS_LOW_BITS & squares->passable[top]);
        gs_emit_block(out, top + down, GS_LOW_BITS << last_row % 8 & squares->passable[top + down]);
    }
    for (size_t left = first; left <= first + down; left += squares->across) {
        gs_emit_block(out, left, 255 & squares->passable[left]);
        gs_emit_block(out, left + right,
                      UINT64_C(255) << last_column % 8 * 8 & squares->passable[left + right]);
    }
}

static inline uint64_t gs_squares_flood(const void *tables, gs_block from, uint64_t room) {
    (void)tables;
    for (uint64_t lanes = from.lanes, before;;) {
        /* Whether the flood has ended cannot be predicted, so that is seldom tested. */
#pragma GCC unroll 4
        for (int move = 0; move < 4; move++) {
            before = lanes;
            lanes |= gs_squares_neighbours(lanes) & room;
        }
        if (lanes == before) return lanes;
    }
}

/* ---- Diamonds --------------------------------------------------------------------------------
 *
 * A layer of a breadth-first search on a grid lies along the diagonals, and all on one colour of
 * the checkerboard. So a block is 8 by 8 cells of one colour, turned by 45 degrees: the next lane
 * is the cell down and to the left, and the next line of lanes is down and to the right. Blocks
 * come in pairs, the even colour and then the odd one just below it. Each inventory has a whole set
 * of blocks.
 *
 * A state is `cell << inventory_bits | inventory`. */

/* What `enter` returns for a tile that cannot be entered. */
#define GS_BLOCKED UINT64_MAX

/* Returns the inventory after entering a special tile, or GS_BLOCKED. */
typedef gs_word gs_enter(const void *instance, char tile, gs_word inventory);

typedef struct gs_diamond {
    uint64_t plain, special;
} gs_diamond;

/* This can be a plugin's tables, or their beginning. */
typedef struct gs_diamonds {
    gs_grid grid;
    const void *instance;
    unsigned inventory_bits;
    size_t across, count; /* blocks in 8 rows of cells, and for one inventory */
    uint64_t reciprocal;  /* 2^64 / count, rounded up */
    gs_diamond *blocks;
    uint64_t *goals;
    uint32_t first_goal, goal_span; /* No block outside this range has a goal. */
    uint32_t *corners;              /* the cell of each block's first lane, modulo 2^32 */
} gs_diamonds;

static inline size_t gs_diamonds_across(const gs_grid *grid) {
    return ((grid->columns + 6) / 8 + 4) | 1;
}

/* Returns 0 if the blocks could not be numbered in 32 bits. */
static inline uint64_t gs_diamonds_count(const gs_grid *grid, unsigned inventory_bits) {
    uint64_t count = ((grid->rows / 8 + 7) * gs_diamonds_across(grid) + 1) / 2 * 2;
    return inventory_bits < 32 && count <= UINT32_MAX >> inventory_bits ? count << inventory_bits
                                                                        : 0;
}

/* Returns the place of a cell with an empty inventory. */
static inline uint64_t gs_diamonds_place_at(const gs_diamonds *diamonds, size_t row,
                                            size_t column) {
    size_t lift = diamonds->across * 16; /* It keeps the second diagonal above zero. */
    size_t u = (row + column) / 2, v = (row + lift - column) / 2;
    size_t band = u / 8 + v / 8 + 3 - lift / 16, along = u / 8 + lift / 16 + 1 - v / 8;
    return (band * diamonds->across + along + (row + column) % 2) * 64 + u % 8 * 8 + v % 8;
}

/* Sets the bits of some tiles in a plane whose words are `step` apart. */
static inline bool gs_diamonds_mark(gs_host *host, const gs_diamonds *diamonds, const char *tiles,
                                    uint64_t *plane, size_t step) {
    const gs_grid *grid = &diamonds->grid;
    uint64_t *squares = gs_squares_plane(host, grid, tiles);
    size_t across = gs_squares_across(grid);
    for (size_t row = 0; squares && row < grid->rows; row += 8)
        for (size_t column = 0; column < grid->columns; column += 8)
            for (uint64_t lanes = squares[(row / 8 + 1) * across + column / 8]; lanes;
                 lanes &= lanes - 1) {
                unsigned lane = gs_first_lane(lanes);
                uint64_t place = gs_diamonds_place_at(diamonds, row + lane % 8, column + lane / 8);
                plane[place / 64 * step] |= UINT64_C(1) << place % 64;
            }
    gs_free(host, squares);
    return squares != NULL;
}

/* The `plain` tiles can always be entered and change nothing, the `special` ones are left to
 * `enter`, and all others are walls. A state is a goal on one of the `goals`. Returns false after a
 * failure. */
static inline bool gs_diamonds_make(gs_host *host, gs_diamonds *diamonds, const void *instance,
                                    const gs_grid *grid, unsigned inventory_bits, const char *plain,
                                    const char *special, const char *goals) {
    uint32_t across = (uint32_t)gs_diamonds_across(grid),
             count = (uint32_t)gs_diamonds_count(grid, 0);
    diamonds->grid = *grid;
    diamonds->instance = instance;
    diamonds->inventory_bits = inventory_bits;
    diamonds->across = across;
    diamonds->count = count;
    diamonds->reciprocal = count ? UINT64_MAX / count + 1 : 0;
    diamonds->blocks = (gs_diamond *)gs_alloc(host, count, sizeof(gs_diamond));
    diamonds->goals = (uint64_t *)gs_alloc(host, count, sizeof(uint64_t));
    diamonds->corners = (uint32_t *)gs_alloc(host, count, sizeof(uint32_t));
    if (!diamonds->blocks || !diamonds->goals || !diamonds->corners) return false;
    for (uint32_t block = 0; block < count; block++) {
        size_t colour = block % 2, band = (block - colour) / across,
               along = (block - colour) % across;
        diamonds->corners[block] =
            (uint32_t)gs_grid_cell(grid, (band - 3) * 8 + colour, (along - 1) * 8);
    }
    if (!gs_diamonds_mark(host, diamonds, plain, &diamonds->blocks->plain, 2) ||
        !gs_diamonds_mark(host, diamonds, special, &diamonds->blocks->special, 2) ||
        !gs_diamonds_mark(host, diamonds, goals, diamonds->goals, 1))
        return false;
    for (uint32_t block = 0; block < count; block++) {
        if (!diamonds->goal_span) diamonds->first_goal = block;
        if (diamonds->goals[block]) diamonds->goal_span = block + 1 - diamonds->first_goal;
    }
    return true;
}

/* Returns the inventory of a block. Where it can, it multiplies instead of dividing. */
static inline uint64_t gs_diamonds_inventory(const gs_diamonds *diamonds, uint64_t number) {
#ifdef __SIZEOF_INT128__
    return (uint64_t)(__extension__(unsigned __int128) number * diamonds->reciprocal >> 64);
#else
    return number / diamonds->count;
#endif
}

static inline size_t gs_diamonds_cell(const gs_diamonds *diamonds, size_t block, unsigned lane) {
    uint32_t stride = (uint32_t)diamonds->grid.stride;
    return (uint32_t)(diamonds->corners[block] + lane / 8 * (stride + 1) + lane % 8 * (stride - 1));
}

static inline uint64_t gs_diamonds_place_of(const void *tables, const gs_word *state) {
    const gs_diamonds *diamonds = (const gs_diamonds *)tables;
    size_t cell = *state >> diamonds->inventory_bits;
    gs_word inventory = *state - (cell << diamonds->inventory_bits);
    return inventory * diamonds->count * 64 +
           gs_diamonds_place_at(diamonds, gs_grid_row(&diamonds->grid, cell),
                                gs_grid_column(&diamonds->grid, cell));
}

static inline void gs_diamonds_state_at(const void *tables, uint64_t place, gs_word *state) {
    const gs_diamonds *diamonds = (const gs_diamonds *)tables;
    gs_word cell = gs_diamonds_cell(diamonds, place / 64 % diamonds->count, place % 64);
    *state = cell << diamonds->inventory_bits | place / 64 / diamonds->count;
}

static inline uint64_t gs_diamonds_accepted(const void *tables, uint64_t number) {
    const gs_diamonds *diamonds = (const gs_diamonds *)tables;
    uint64_t block = number - gs_diamonds_inventory(diamonds, number) * diamonds->count;
    return block - diamonds->first_goal < diamonds->goal_span ? diamonds->goals[block] : 0;
}

/* Emits those of the lanes that can be entered. `first` is the inventory's first block. */
GS_LOOP void gs_diamonds_enter(const gs_diamonds *diamonds, gs_word inventory, uint64_t first,
                               size_t block, uint64_t lanes, gs_enter *enter, gs_sink *out) {
    uint64_t unchanged = lanes & diamonds->blocks[block].plain;
    for (lanes &= diamonds->blocks[block].special; __builtin_expect(lanes != 0, 0);
         lanes &= lanes - 1) {
        char tile = diamonds->grid.tiles[gs_diamonds_cell(diamonds, block, gs_first_lane(lanes))];
        gs_word after = enter(diamonds->instance, tile, inventory);
        uint64_t lane = lanes & -lanes;
        unchanged |= lane & -(uint64_t)(after == inventory);
        if ((after != inventory) & (after != GS_BLOCKED))
            gs_emit_block(out, after * diamonds->count + block, lane);
    }
    gs_emit_block(out, first + block, unchanged);
}

/* Emits every state that is one move from these. They lie in up to four blocks. An odd cell leads
 * to the same lane and the next ones, and an even cell to the same lane and the ones before. */
GS_LOOP void gs_diamonds_expand(const void *tables, gs_block from, gs_enter *enter, gs_sink *out) {
    const gs_diamonds *all = (const gs_diamonds *)tables;
    gs_word held = gs_diamonds_inventory(all, from.number);
    uint64_t first = held * all->count;
    size_t other = (from.number - first) ^ 1, line = all->across + 1, lane = all->across - 1;
    if (from.number % 2) {
        uint64_t inside = from.lanes | (from.lanes << 1 & ~GS_LOW_BITS);
        uint64_t beyond = from.lanes >> 7 & GS_LOW_BITS;
        gs_diamonds_enter(all, held, first, other, inside | inside << 8, enter, out);
        gs_diamonds_enter(all, held, first, other + line, inside >> 56, enter, out);
        gs_diamonds_enter(all, held, first, other + lane, beyond | beyond << 8, enter, out);
        if (__builtin_expect(beyond >> 56 != 0, 0))
            gs_diamonds_enter(all, held, first, other + lane + line, beyond >> 56, enter, out);
    } else {
        uint64_t inside = from.lanes | (from.lanes >> 1 & ~GS_HIGH_BITS);
        uint64_t beyond = from.lanes << 7 & GS_HIGH_BITS;
        gs_diamonds_enter(all, held, first, other, inside | inside >> 8, enter, out);
        gs_diamonds_enter(all, held, first, other - line, inside << 56, enter, out);
        gs_diamonds_enter(all, held, first, other - lane, beyond | beyond >> 8, enter, out);
        if (__builtin_expect(beyond << 56 != 0, 0))
            gs_diamonds_enter(all, held, first, other - lane - line, beyond << 56, enter, out);
    }
}

#endif
