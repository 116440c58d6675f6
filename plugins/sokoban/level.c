#include "level.h"

/* The tile of the border, and of what is missing from a short row. */
enum { UNWRITTEN = '~' };

/* Refuses a level at the place where a cell was written, which run lengths hide from the grid. */
#define REFUSE(host, level, sketch, cell, ...)                                                     \
    gs_fail(host, mark_of(level, sketch, cell)->line, mark_of(level, sketch, cell)->column,        \
            __VA_ARGS__)

static const sk_mark *mark_of(const sk_level *level, const sk_sketch *sketch, size_t cell) {
    const sk_mark *mark = sketch->marks;
    for (size_t row = gs_grid_row(&level->grid, cell); row; mark++) row -= mark->tile == SK_ROW_END;
    return mark + gs_grid_column(&level->grid, cell);
}

static bool lay_tiles(gs_host *host, sk_level *level, const sk_sketch *sketch) {
    gs_grid *grid = &level->grid;
    if (!gs_grid_new(host, grid, sketch->rows, sketch->columns, UNWRITTEN)) return false;
    size_t row = 0, cell = gs_grid_cell(grid, 0, 0);
    for (const sk_mark *mark = sketch->marks; mark < sketch->marks + sketch->count; mark++) {
        if (mark->tile == '@' || mark->tile == '+') {
            if (level->player)
                return gs_fail(host, mark->line, mark->column,
                               "a second player; expected only one '@' or '+'");
            level->player = cell;
        }
        if (mark->tile == SK_ROW_END) cell = gs_grid_cell(grid, ++row, 0);
        else grid->tiles[cell++] = mark->tile;
    }
    return level->player || gs_fail(host, sketch->marks->line, 1,
                                    "this level has no player; expected one '@' or '+'");
}

/* Gives a zone to all that walls do not part from a cell. Returns how many cells that is, and
 * leaves them in the queue, nearest first. */
static size_t flood(sk_level *level, size_t from, sk_zone zone, uint32_t *queue) {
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

static bool find_zones(gs_host *host, sk_level *level, const sk_sketch *sketch) {
    const gs_grid *grid = &level->grid;
    uint32_t *queue = gs_alloc(host, grid->cells, sizeof *queue);
    level->zones = gs_alloc(host, grid->cells, sizeof *level->zones);
    if (!queue || !level->zones) return false;
    level->floor_count = flood(level, level->player, SK_ZONE_PLAY, queue);
    for (size_t i = 0; i < level->floor_count; i++)
        for (int direction = 0; direction < 4; direction++)
            if (grid->tiles[gs_grid_step(grid, queue[i], direction)] == UNWRITTEN)
                return REFUSE(host, level, sketch, queue[i],
                              "the level is not closed: the player can leave it here; expected "
                              "walls all round");
    flood(level, 0, SK_ZONE_OUTSIDE, queue);
    gs_free(host, queue);
    return true;
}

static bool match_boxes(gs_host *host, sk_level *level, const sk_sketch *sketch) {
    size_t boxes = 0, goals = 0, last_loose_box = 0, last_empty_goal = 0;
    for (size_t cell = 0; cell < level->grid.cells; cell++) {
        char tile = level->grid.tiles[cell];
        if (level->zones[cell] == SK_ZONE_OUTSIDE) {
            if (tile != '.') continue;
            return REFUSE(host, level, sketch, cell,
                          "an empty goal outside the walls; expected it inside them");
        }
        bool has_box = sk_tile_has_box(tile), has_goal = sk_tile_has_goal(tile);
        boxes += has_box;
        goals += has_goal;
        if (has_box == has_goal) continue;
        *(has_box ? &last_loose_box : &last_empty_goal) = cell;
        level->is_hopeless |= level->zones[cell] == SK_ZONE_SEALED;
    }
    if (boxes == goals) return true;
    size_t surplus = boxes > goals ? last_loose_box : last_empty_goal;
    return REFUSE(host, level, sketch, surplus,
                  "%zu box%s and %zu goal%s inside the walls; expected as many of each", boxes,
                  boxes == 1 ? "" : "es", goals, goals == 1 ? "" : "s");
}

bool sk_level_build(gs_host *host, sk_level *level, const sk_sketch *sketch) {
    return lay_tiles(host, level, sketch) && find_zones(host, level, sketch) &&
           match_boxes(host, level, sketch);
}
