#include "level.h"

#include "string_list.h"

/* The cells of a list of strings have no place of their own in the file. */
#define REFUSE(host, level, cell, ...)                                                             \
    ((level)->is_list ? gs_fail(host, (level)->grid.line, 1, __VA_ARGS__)                          \
                      : GS_GRID_FAIL(host, &(level)->grid, cell, __VA_ARGS__))

static kd_role role_at(const kd_level *level, size_t cell) {
    return level->legend->role[(int)level->grid.tiles[cell]];
}

static bool read_grid(gs_host *host, kd_level *level) {
    const char *tiles = level->legend->tiles;
    level->is_list = kd_list_follows(host, tiles);
    if (level->is_list) return kd_read_list(host, &level->grid, tiles);
    if (!level->legend->has_size_header) return gs_grid_read_next(host, &level->grid, tiles);
    uint64_t size[2];
    return gs_next_case(host) &&
           gs_read_numbers(host, size, 2, "a level's size, ROWS COLUMNS, or 0 0 to end") &&
           (size[0] || size[1]) &&
           gs_grid_read(host, &level->grid, size[0], size[1], tiles, GS_RAGGED);
}

static bool find_starts(gs_host *host, kd_level *level) {
    size_t count = 0;
    for (size_t cell = 0; cell < level->grid.cells; cell++)
        count += role_at(level, cell) == KD_START;
    level->starts = gs_alloc(host, count, sizeof *level->starts);
    if (!level->starts) return false;
    level->start_count = 0;
    for (size_t cell = 0; level->start_count < count; cell++)
        if (role_at(level, cell) == KD_START) level->starts[level->start_count++] = cell;
    return true;
}

static bool split_start(gs_host *host, kd_level *level) {
    gs_grid *grid = &level->grid;
    size_t centre = level->starts[0], corner = centre - grid->stride - 1;
    char start = grid->tiles[centre], wall = level->legend->tiles[0];
    for (size_t i = 0; i < 9; i++) {
        size_t cell = corner + i / 3 * grid->stride + i % 3;
        if (cell != centre && role_at(level, cell) != KD_FLOOR)
            return REFUSE(host, level, centre,
                          "this start cannot be split; expected floor all round it");
        grid->tiles[cell] = (char)(i % 2 || cell == centre ? wall : start);
    }
    return find_starts(host, level);
}

bool kd_read_level(gs_host *host, kd_level *level) {
    const kd_legend *legend = level->legend;
    const gs_grid *grid = &level->grid;
    if (!read_grid(host, level) || !find_starts(host, level)) return false;
    if (!level->start_count)
        return REFUSE(host, level, gs_grid_cell(grid, 0, 0),
                      "this level has no start; expected '%c'", *legend->lists[KD_START]);
    if (legend->starts == KD_ONE && level->start_count > 1)
        return REFUSE(host, level, level->starts[1],
                      "a second start; expected one, or rules.starts set to any or all");
    if (legend->starts == KD_SPLIT && level->start_count == 1 && !split_start(host, level))
        return false;
    level->players = legend->starts >= KD_ALL ? level->start_count : 1;
    return true;
}

bool kd_skip_level(gs_host *host, const kd_level *level) {
    if (level->is_list) return kd_skip_list(host);
    if (level->legend->has_size_header) return gs_grid_skip_to_size(host, NULL);
    return gs_skip_to_blank_line(host, NULL);
}
