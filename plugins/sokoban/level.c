#include "level.h"

/* This tile fills the border and pads short rows. */
enum { PADDING = '~' };

/* Reports an error at the line and column where a cell was written. The grid cannot supply them,
 * because the input may be run-length encoded. */
#define REFUSE(host, level, decoded, cell, ...)                                                    \
    gs_fail(host, symbol_at(level, decoded, cell)->line, symbol_at(level, decoded, cell)->column,  \
            __VA_ARGS__)

static const sk_symbol *symbol_at(const sk_level *level, const sk_decoded_board *decoded,
                                  size_t cell) {
    const sk_symbol *symbol = decoded->symbols;
    for (size_t row = gs_grid_row(&level->grid, cell); row; symbol++)
        row -= symbol->tile == SK_ROW_END;
    return symbol + gs_grid_column(&level->grid, cell);
}

static bool fill_grid(gs_host *host, sk_level *level, const sk_decoded_board *decoded) {
    gs_grid *grid = &level->grid;
    if (!gs_grid_new(host, grid, decoded->rows, decoded->columns, PADDING)) return false;
    size_t row = 0, cell = gs_grid_cell(grid, 0, 0);
    for (const sk_symbol *symbol = decoded->symbols; symbol < decoded->symbols + decoded->count;
         symbol++) {
        if (symbol->tile == '@' || symbol->tile == '+') {
            if (level->player)
                return gs_fail(host, symbol->line, symbol->column,
                               "a second player; expected only one '@' or '+'");
            level->player = cell;
        }
        if (symbol->tile == SK_ROW_END) cell = gs_grid_cell(grid, ++row, 0);
        else grid->tiles[cell++] = symbol->tile;
    }
    return level->player || gs_fail(host, decoded->symbols->line, 1,
                                    "this level has no player; expected one '@' or '+'");
}

/* Assigns `zone` to every cell that can be reached from `from` without crossing a wall. Returns the
 * number of those cells, and leaves them in the queue, nearest first. */
static size_t flood_fill(sk_level *level, size_t from, sk_zone zone, uint32_t *queue) {
    size_t count = 0;
    queue[count++] = (uint32_t)from;
    level->zones[from] = (uint8_t)zone;
    for (size_t i = 0; i < count; i++)
        for (int direction = 0; direction < 4; direction++) {
            size_t next = gs_grid_step(&level->grid, queue[i], direction);
            if (next >= level->grid.cells || level->grid.tiles[next] == '#') continue;
            if (level->zones[next] != SK_ZONE_SEALED) continue;
            level->zones[next] = (uint8_t)zone;
            queue[count++] = (uint32_t)next;
        }
    return count;
}

static bool find_zones(gs_host *host, sk_level *level, const sk_decoded_board *decoded) {
    const gs_grid *grid = &level->grid;
    uint32_t *queue = gs_alloc(host, grid->cells, sizeof *queue);
    level->zones = gs_alloc(host, grid->cells, sizeof *level->zones);
    if (!queue || !level->zones) return false;
    level->floor_count = flood_fill(level, level->player, SK_ZONE_PLAY, queue);
    for (size_t i = 0; i < level->floor_count; i++)
        for (int direction = 0; direction < 4; direction++)
            if (grid->tiles[gs_grid_step(grid, queue[i], direction)] == PADDING)
                return REFUSE(host, level, decoded, queue[i],
                              "the level is not closed: the player can leave it here; expected "
                              "walls all round");
    flood_fill(level, 0, SK_ZONE_OUTSIDE, queue);
    gs_free(host, queue);
    return true;
}

static bool match_boxes(gs_host *host, sk_level *level, const sk_decoded_board *decoded) {
    size_t boxes = 0, goals = 0, last_loose_box = 0, last_empty_goal = 0;
    for (size_t cell = 0; cell < level->grid.cells; cell++) {
        char tile = level->grid.tiles[cell];
        if (level->zones[cell] == SK_ZONE_OUTSIDE) {
            if (tile != '.') continue;
            return REFUSE(host, level, decoded, cell,
                          "an empty goal outside the walls; expected it inside them");
        }
        bool has_box = sk_tile_has_box(tile), has_goal = sk_tile_has_goal(tile);
        boxes += has_box;
        goals += has_goal;
        if (has_box == has_goal) continue;
        *(has_box ? &last_loose_box : &last_empty_goal) = cell;
        level->is_unsolvable |= level->zones[cell] == SK_ZONE_SEALED;
    }
    if (boxes == goals) return true;
    size_t surplus = boxes > goals ? last_loose_box : last_empty_goal;
    return REFUSE(host, level, decoded, surplus,
                  "%zu box%s and %zu goal%s inside the walls; expected as many of each", boxes,
                  boxes == 1 ? "" : "es", goals, goals == 1 ? "" : "s");
}

bool sk_level_build(gs_host *host, sk_level *level, const sk_decoded_board *decoded) {
    return fill_grid(host, level, decoded) && find_zones(host, level, decoded) &&
           match_boxes(host, level, decoded);
}
