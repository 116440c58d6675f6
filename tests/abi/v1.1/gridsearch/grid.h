/* Optional helpers for puzzles on a grid of characters. gridsearch-grid(3) is their manual.
 *
 * A cell is an index into gs_grid.tiles. A border one cell wide surrounds the board, so every cell
 * of the board has four neighbours, and no move needs a bounds check. */
#ifndef GRIDSEARCH_GRID_H
#define GRIDSEARCH_GRID_H

#include <gridsearch/plugin.h>
#include <string.h>

#define GS_MAX_SIDE 1000000
#define GS_MAX_CELLS 1000000000

/* Plugins embed this struct, so its size never changes. */
typedef struct gs_grid {
    char *tiles;
    uint64_t rows, columns; /* without the border */
    size_t stride;          /* the distance from a cell to the one below it */
    size_t cells;           /* the number of cells, with the border; cell 0 is in the border */
    uint64_t line, indent;  /* where the first row is in the input, for messages */
} gs_grid;

typedef enum gs_direction { GS_UP, GS_DOWN, GS_LEFT, GS_RIGHT } gs_direction;

/* ---- Reading --------------------------------------------------------------------------------- */

/* `tiles` lists the characters that are allowed. The first is the wall, which fills the border. */

enum { GS_RAGGED = 1 /* a row may be short, and is then padded with wall */ };

/* Reads a board of a known size. */
static inline bool gs_grid_read(gs_host *host, gs_grid *grid, uint64_t rows, uint64_t columns,
                                const char *tiles, uint64_t flags) {
    if (rows == 0 || columns == 0)
        return gs_fail(host, 0, 1, "a side of 0; expected at least 1 row and 1 column");
    grid->rows = rows;
    grid->columns = columns;
    return host->read_grid(host, grid, tiles, flags);
}

/* Reads a line `ROWS COLUMNS`, and then a board of exactly that size. */
static inline bool gs_grid_read_sized(gs_host *host, gs_grid *grid, const char *tiles) {
    uint64_t size[2];
    return gs_read_numbers(host, size, 2, "the board's size, ROWS COLUMNS") &&
           gs_grid_read(host, grid, size[0], size[1], tiles, 0);
}

/* Starts the next case, as gs_next_case does, and reads rows up to a blank line, a comment or the
 * end of the file. Short rows are padded with wall. Returns false if no case is left, or on
 * failure. */
static inline bool gs_grid_read_next(gs_host *host, gs_grid *grid, const char *tiles) {
    grid->rows = grid->columns = 0;
    return host->read_grid(host, grid, tiles, GS_RAGGED);
}

/* Makes a board filled with one character, including its border. Use it for a format that the
 * functions above cannot read. */
static inline bool gs_grid_new(gs_host *host, gs_grid *grid, uint64_t rows, uint64_t columns,
                               char fill) {
    grid->rows = rows;
    grid->columns = columns;
    return host->new_grid(host, grid, fill);
}

/* If the host is strict, this refuses a board with a side outside these bounds. */
static inline bool gs_grid_check_sides(gs_host *host, const gs_grid *grid, uint64_t least,
                                       uint64_t most) {
    uint64_t side = grid->rows < least || grid->rows > most ? grid->rows : grid->columns;
    return !gs_is_strict(host) || (side >= least && side <= most) ||
           gs_fail(host, grid->line - 1, 1, "a side of %llu; the problem allows %llu to %llu",
                   (unsigned long long)side, (unsigned long long)least, (unsigned long long)most);
}

/* This is a callback for skip_case, for cases that begin with a line ROWS COLUMNS. */
static inline bool gs_grid_skip_to_size(gs_host *host, const void *instance) {
    static const char digits[] = "0123456789", blanks[] = " \t";
    (void)instance;
    for (gs_line line; gs_read_line(host, &line);) {
        const char *at = line.text + strspn(line.text, blanks);
        size_t numbers = 0;
        for (; strspn(at, digits); numbers++) {
            at += strspn(at, digits);
            at += strspn(at, blanks);
        }
        if (*at || numbers != 2) continue;
        gs_unread_line(host);
        break;
    }
    return true;
}

/* ---- Cells. Rows and columns count from 0. --------------------------------------------------- */

static inline size_t gs_grid_cell(const gs_grid *grid, size_t row, size_t column) {
    return (row + 1) * grid->stride + column + 1;
}

static inline size_t gs_grid_row(const gs_grid *grid, size_t cell) {
    return cell / grid->stride - 1;
}

static inline size_t gs_grid_column(const gs_grid *grid, size_t cell) {
    return cell % grid->stride - 1;
}

/* Returns the neighbour in a direction from 0 to 3. The opposite direction is `direction ^ 1`. */
static inline size_t gs_grid_step(const gs_grid *grid, size_t cell, int direction) {
    size_t distance = direction < GS_LEFT ? grid->stride : 1;
    return direction & 1 ? cell + distance : cell - distance;
}

/* Runs a statement for each direction, in an unrolled loop: GS_EACH_DIRECTION(d) { ... } */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares the name */
#define GS_EACH_DIRECTION(name) _Pragma("GCC unroll 4") for (int name = 0; (name) < 4; (name)++)

/* Returns the first cell after `after` that holds `tile`, or 0 if there is none. Pass 0 as `after`
 * to search from the beginning. `tile` must not be the wall. */
static inline size_t gs_grid_find(const gs_grid *grid, char tile, size_t after) {
    const void *found = memchr(grid->tiles + after + 1, tile, grid->cells - after - 1);
    return found ? (size_t)((const char *)found - grid->tiles) : 0;
}

/* Reports an input error at a cell and returns false: GS_GRID_FAIL(host, grid, cell, format,
 * ...). */
#define GS_GRID_FAIL(host, grid, cell, ...)                                                        \
    gs_fail(host, (grid)->line + gs_grid_row(grid, cell),                                          \
            (grid)->indent + gs_grid_column(grid, cell) + 1, __VA_ARGS__)

/* Finds a tile that must occur exactly once. `what` names the tile in the error message. */
static inline bool gs_grid_find_one(gs_host *host, const gs_grid *grid, char tile, const char *what,
                                    size_t *cell) {
    *cell = gs_grid_find(grid, tile, 0);
    if (!*cell)
        return GS_GRID_FAIL(host, grid, gs_grid_cell(grid, 0, 0),
                            "this board has no %s; expected one '%c'", what, tile);
    size_t second = gs_grid_find(grid, tile, *cell);
    if (!second) return true;
    return GS_GRID_FAIL(host, grid, second, "a second %s; expected only one '%c'", what, tile);
}

/* ---- Text and pictures ----------------------------------------------------------------------- */

/* Prints U, D, L or R for a move to a neighbour, and @ROW,COLUMN for any other move. */
static inline void gs_grid_print_move(const gs_grid *grid, size_t from, size_t to, gs_text *out) {
    for (int direction = 0; direction < 4; direction++)
        if (gs_grid_step(grid, from, direction) == to) {
            gs_print(out, "%c ", "UDLR"[direction]);
            return;
        }
    gs_print(out, "@%zu,%zu ", gs_grid_row(grid, to) + 1, gs_grid_column(grid, to) + 1);
}

static inline void gs_grid_print_cell(const gs_grid *grid, size_t cell, gs_text *out) {
    gs_print(out, "row %zu, column %zu", gs_grid_row(grid, cell) + 1,
             gs_grid_column(grid, cell) + 1);
}

/* Puts a shape without a label on a cell. */
static inline void gs_grid_draw(const gs_grid *grid, size_t cell, gs_shape shape,
                                gs_canvas *canvas) {
    gs_draw(canvas, gs_grid_row(grid, cell), gs_grid_column(grid, cell), shape, 0, NULL);
}

/* For draw_step: draws a move of the only player to a cell, and a pick-up there if there is one. */
static inline void gs_grid_draw_move(const gs_grid *grid, size_t cell, bool picks_up,
                                     gs_canvas *canvas) {
    gs_draw_move(canvas, 0, gs_grid_row(grid, cell), gs_grid_column(grid, cell), GS_WALK);
    if (picks_up) gs_draw_pick_up(canvas, gs_grid_row(grid, cell), gs_grid_column(grid, cell));
}

/* Draws every cell that holds one of `tiles`. The label is the cell's character, and the group is
 * that character's position in `tiles`. So "abc" drawn as GS_KEY matches "ABC" drawn as GS_DOOR. */
static inline void gs_grid_draw_tiles(const gs_grid *grid, const char *tiles, gs_shape shape,
                                      gs_canvas *canvas) {
    for (size_t row = 0; *tiles && row < grid->rows; row++)
        for (size_t column = 0; column < grid->columns; column++) {
            char label[2] = {grid->tiles[gs_grid_cell(grid, row, column)], 0};
            const char *found = label[0] ? strchr(tiles, label[0]) : NULL;
            if (found) gs_draw(canvas, row, column, shape, (uint32_t)(found - tiles), label);
        }
}

/* For draw_step: draws every door of one kind as open. The kind is a position in `doors`. */
static inline void gs_grid_draw_open(const gs_grid *grid, const char *doors, size_t kind,
                                     gs_canvas *canvas) {
    const char label[2] = {doors[kind], 0};
    for (size_t cell = 0; (cell = gs_grid_find(grid, *label, cell));)
        gs_draw(canvas, gs_grid_row(grid, cell), gs_grid_column(grid, cell), GS_OPEN_DOOR,
                (uint32_t)kind, label);
}

/* Calls gs_draw_begin with the grid's size, and then draws the tiles listed in `walls` as walls. */
static inline bool gs_grid_draw_begin(const gs_grid *grid, const char *walls, gs_canvas *canvas) {
    if (!gs_draw_begin(canvas, grid->rows, grid->columns)) return false;
    gs_grid_draw_tiles(grid, walls, GS_WALL, canvas);
    return true;
}

#endif
