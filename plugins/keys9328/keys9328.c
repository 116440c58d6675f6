/* Baekjoon 9328: how many documents can be stolen from a building with locked doors?
 *
 * A key opens its doors for good, and the order of things does not matter. So the state is the cell
 * alone, and each door's letter is one of the engine's gates. */
#include "keys9328.h"

#include <gridsearch/explain.h>
#include <gridsearch/generate.h>

#include <inttypes.h>

enum { MOST_CASES = 100, LEAST_SIDE = 2, MOST_SIDE = 100 };

/* ---- The input */

static bool read_count(gs_host *host, uint64_t *cases) {
    gs_line line;
    if (!gs_next_case(host) || !gs_read_line(host, &line)) return false;
    if (!gs_parse_numbers(host, cases, 1, 1,
                          "the number of cases alone (a moon1194 file begins with a size)"))
        return false;
    return !gs_is_strict(host) || (*cases && *cases <= MOST_CASES) ||
           gs_fail(host, 0, 1, "%" PRIu64 " cases; the problem allows 1 to %d", *cases, MOST_CASES);
}

static bool read_keys_held(gs_host *host, building *self) {
    static const char expected[] = "a line with the keys held, a-z, or 0 for none";
    gs_line line;
    do {
        if (!gs_read_line(host, &line)) return gs_reject(host, 0, expected);
    } while (!line.length);
    size_t at = gs_is_strict(host) ? 0 : strspn(line.text, " \t");
    if (strcmp(line.text + at, "0") == 0) return true;
    for (; at < line.length; at++) {
        if (!strchr(KEYS, line.text[at])) return gs_reject(host, at, expected);
        self->keys_held |= 1U << (line.text[at] - 'a');
    }
    return true;
}

static bool read_building(gs_host *host, void *instance) {
    building *self = instance;
    uint64_t *cases = host->file;
    if (host->case_number == 1 && !read_count(host, cases)) return false;
    bool is_due = host->case_number <= *cases;
    if (gs_next_case(host) != is_due)
        return gs_fail(host, 0, 1, "%s after case %" PRIu64 "; the first line announced %" PRIu64,
                       is_due ? "the file ends" : "the file goes on", host->case_number - 1,
                       *cases);
    self->is_announced = is_due;
    if (!is_due || !gs_grid_read_sized(host, &self->grid, "*.$" KEYS DOORS)) return false;
    host->space->state_bits = gs_bits_for(self->grid.cells);
    host->space->index_count = self->grid.cells;
    return gs_grid_check_sides(host, &self->grid, LEAST_SIDE, MOST_SIDE) &&
           read_keys_held(host, self);
}

static bool skip_building(gs_host *host, const void *instance) {
    return ((const building *)instance)->is_announced && gs_grid_skip_to_size(host, instance);
}

static bool generate(gs_host *host, const void *instance, gs_choices *choices, gs_text *out) {
    (void)host, (void)instance;
    static const gs_tile_rule documents = {"$", 0, GS_ANY_NUMBER, 0};
    static const gs_board_plan plan = {
        sizeof plan,  LEAST_SIDE, MOST_SIDE, LEAST_SIDE, MOST_SIDE, .floors = ".",
        .walls = "*", KEYS,       DOORS,     &documents, 1};
    gs_allow_cases(choices, 1, MOST_CASES);
    if (choices->case_number == 1) gs_print(out, "%" PRIu64 "\n", choices->case_count);
    gs_board board = gs_choose_board(choices, &plan);
    gs_print(out, "%zu %zu\n", board.rows, board.columns);
    gs_print_board(out, board);
    char held[sizeof KEYS] = "";
    unsigned percent = gs_choose_chance(choices, 50) ? 25 : 0;
    for (const char *key = KEYS; *key; key++)
        if (gs_choose_chance(choices, percent)) held[strlen(held)] = *key;
    /* The keys need not be in order. */
    size_t first = *held ? (size_t)gs_choose(choices, 0, (int64_t)strlen(held) - 1) : 0;
    gs_print(out, "%s%.*s\n", *held ? held + first : "0", (int)first, held);
    return true;
}

/* ---- The rules */

static bool configure(gs_host *host, void *instance) {
    building *self = instance;
    for (const char *tile = ".$" KEYS; *tile; tile++) self->is_open[(int)*tile] = true;
    for (const char *tile = DOORS; *tile; tile++) self->is_door[(int)*tile] = true;
    host->space->gate_count = 'Z' + 1; /* a door's letter is its gate's number */
    return true;
}

static inline void enter(const building *self, gs_word cell, gs_sink *out) {
    uint8_t tile = (uint8_t)self->grid.tiles[cell];
    gs_emit_if(out, self->is_open[tile], cell);
    gs_emit_gated_if(out, self->is_door[tile], &cell, tile);
}

/* From outside, any cell on the edge can be entered. */
static void starts(const void *instance, gs_sink *out) {
    const building *self = instance;
    const gs_grid *grid = &self->grid;
    for (unsigned key = 0; key < strlen(KEYS); key++)
        if (self->keys_held >> key & 1) gs_open_gate(out, 'A' + key);
    for (size_t column = 0; column < grid->columns; column++) {
        enter(self, gs_grid_cell(grid, 0, column), out);
        enter(self, gs_grid_cell(grid, grid->rows - 1, column), out);
    }
    for (size_t row = 0; row < grid->rows; row++) {
        enter(self, gs_grid_cell(grid, row, 0), out);
        enter(self, gs_grid_cell(grid, row, grid->columns - 1), out);
    }
}

static void expand(const void *instance, const gs_word *cell, gs_sink *out) {
    const building *self = instance;
    uint64_t tile = (uint8_t)self->grid.tiles[*cell];
    if (tile >= 'a') gs_open_gate(out, tile - 'a' + 'A');
    GS_EACH_DIRECTION(direction) enter(self, gs_grid_step(&self->grid, *cell, direction), out);
}

static bool has_document(const void *instance, const gs_word *cell) {
    return ((const building *)instance)->grid.tiles[*cell] == '$';
}

/* ---- Showing it */

static void state_text(const void *instance, const gs_word *cell, gs_text *out) {
    gs_grid_print_cell(&((const building *)instance)->grid, *cell, out);
}

static void draw_board(const void *instance, gs_canvas *canvas) {
    const gs_grid *grid = &((const building *)instance)->grid;
    if (!gs_grid_draw_begin(grid, "*", canvas)) return;
    gs_grid_draw_tiles(grid, "$", GS_ITEM, canvas);
    gs_grid_draw_tiles(grid, KEYS, GS_KEY, canvas);
    gs_grid_draw_tiles(grid, DOORS, GS_DOOR, canvas);
}

static void draw_state(const void *instance, const gs_word *cell, gs_canvas *canvas) {
    gs_grid_draw(&((const building *)instance)->grid, *cell, GS_PLAYER, canvas);
}

static bool tell_reasons(gs_host *host, const void *instance, gs_story *story) {
    const building *self = instance;
    gs_lock_grid locks = {&self->grid,           "*", "", "", "$", KEYS, DOORS, "document",
                          .starts_outside = true};
    gs_map map = gs_lock_grid_map(&locks);
    map.held = self->keys_held;
    map.has_every_lock = 1;
    gs_tell_map(story, &map);
    return !gs_stopped(host);
}

static const gs_explainer explainer = {sizeof explainer, .tell_reasons = tell_reasons};

GS_PLUGIN(.name = "keys9328", .summary = "Baekjoon 9328: the documents within reach in a building",
          .input =
              "The number of cases. For each: ROWS COLUMNS, the rows, and a line with the keys\n"
              "already held, or 0. '.' is floor, '*' wall, '$' a document, a-z a key and A-Z\n"
              "its doors. You may go in and out anywhere on the edge.\n",
          .example = "1\n5 9\n*********\n..a*$.B$*\n*.**.****\n*$.A..C$*\n*********\nb\n",
          .instance_size = sizeof(building), .file_size = sizeof(uint64_t), .configure = configure,
          .read = read_building, .skip_case = skip_building, .starts = starts, .expand = expand,
          .counts = has_document, .state_text = state_text, .draw_board = draw_board,
          .draw_state = draw_state, .blocks = &building_blocks, .explainer = &explainer,
          .generate = generate);
