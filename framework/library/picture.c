#include "library/picture.h"

#include "search/driver.h"
#include "text/characters.h"

/* The search for the cells within reach stops after this many words of states. */
enum { MOST_WORDS = 1 << 24 };

gs_tile gs_make_tile(uint32_t shape, uint32_t group, const char *label) {
    gs_tile tile = {.shape = (uint8_t)shape, .group = (uint16_t)group};
    if (label) memcpy(tile.label, label, gs_prefix_length(label, GS_LABEL_LENGTH));
    return tile;
}

static bool ignore_begin(gs_canvas *canvas, size_t rows, size_t columns) {
    (void)canvas, (void)rows, (void)columns;
    return false;
}

static void ignore_move(gs_canvas *canvas, size_t player, size_t row, size_t column,
                        uint32_t kind) {
    (void)canvas, (void)player, (void)row, (void)column, (void)kind;
}

static void ignore_pick_up(gs_canvas *canvas, size_t row, size_t column) {
    (void)canvas, (void)row, (void)column;
}

gs_canvas gs_canvas_for(void (*put)(gs_canvas *canvas, size_t row, size_t column, uint32_t shape,
                                    uint32_t group, const char *label)) {
    return (gs_canvas){sizeof(gs_canvas), ignore_begin, put, NULL, ignore_move, ignore_pick_up};
}

/* ---- The board */

typedef struct {
    gs_canvas canvas;
    gs_picture *picture;
    bool too_large, out_of_memory;
} board_painter;

static size_t size_of_tiles(const gs_picture *picture) {
    return picture->rows * picture->columns * sizeof(gs_tile);
}

static bool begin(gs_canvas *canvas, size_t rows, size_t columns) {
    board_painter *self = (board_painter *)canvas;
    gs_picture *picture = self->picture;
    if (picture->tiles || !rows || !columns) return false;
    picture->rows = rows;
    picture->columns = columns;
    self->too_large = rows > GS_MAX_PICTURE_CELLS / columns;
    if (self->too_large) return false;
    picture->tiles = gs_budget_alloc(picture->budget, size_of_tiles(picture));
    self->out_of_memory = !picture->tiles;
    return picture->tiles != NULL;
}

static void put_tile(gs_canvas *canvas, size_t row, size_t column, uint32_t shape, uint32_t group,
                     const char *label) {
    gs_tile *tile = gs_picture_tile(((board_painter *)canvas)->picture, row, column);
    if (tile && gs_is_known_shape(shape)) *tile = gs_make_tile(shape, group, label);
}

bool gs_picture_make(gs_picture *picture, const gs_model *model, const gs_case_name *name,
                     gs_budget *budget, gs_error *error) {
    *picture = (gs_picture){.budget = budget};
    board_painter self = {.canvas = gs_canvas_for(put_tile), .picture = picture};
    self.canvas.begin = begin;
    model->plugin->draw_board(model->instance, &self.canvas);
    if (self.too_large)
        return gs_error_at(error, (gs_position){name->file, name->line, 1},
                           "a board of %zux%zu is too large for --draw; expected at most %d cells",
                           picture->rows, picture->columns, GS_MAX_PICTURE_CELLS);
    if (self.out_of_memory) return gs_error_no_memory(error);
    return picture->tiles ||
           gs_error_set(error, GS_BAD_PLUGIN,
                        "plugin %s broke its contract: draw_board did not call gs_draw_begin",
                        model->plugin->name);
}

void gs_picture_free(gs_picture *picture) {
    gs_budget_free(picture->budget, picture->tiles, size_of_tiles(picture));
    picture->tiles = NULL;
}

/* ---- The cells within reach */

typedef struct {
    gs_canvas canvas;
    gs_observer observer;
    gs_picture *picture;
    const gs_model *model;
    gs_monitor *monitor;
    size_t unreached;
} reach_painter;

static void put_reached(gs_canvas *canvas, size_t row, size_t column, uint32_t shape,
                        uint32_t group, const char *label) {
    (void)group, (void)label;
    reach_painter *self = (reach_painter *)canvas;
    gs_tile *tile = gs_picture_tile(self->picture, row, column);
    if (!tile || shape != GS_PLAYER || tile->reached) return;
    tile->reached = true;
    self->unreached--;
}

static void see_states(gs_observer *observer, const gs_word *states, size_t count) {
    reach_painter *self = (void *)((char *)observer - offsetof(reach_painter, observer));
    const gs_model *model = self->model;
    for (size_t i = 0; i < count; i++)
        model->plugin->draw_state(model->instance, states + i * model->words, &self->canvas);
    if (!self->unreached) gs_monitor_stop(self->monitor, GS_STOPPED_BY_STATES);
}

void gs_picture_find_reach(gs_picture *picture, const gs_model *model, gs_query query,
                           gs_budget *budget, gs_monitor *monitor) {
    reach_painter self = {.canvas = gs_canvas_for(put_reached),
                          .observer.states = see_states,
                          .picture = picture,
                          .model = model,
                          .monitor = monitor};
    for (size_t at = 0; at < picture->rows * picture->columns; at++)
        self.unreached +=
            picture->tiles[at].shape != GS_WALL && picture->tiles[at].shape != GS_OUTSIDE;
    query.objective = GS_VISIT_ALL;
    query.keeps_layers = false;
    query.algorithm = NULL;
    query.backend = NULL;
    query.max_depth = GS_MAX_DEPTH;
    query.max_states = MOST_WORDS / model->words;
    query.observer = &self.observer;
    gs_result result;
    gs_search(model, &query, budget, monitor, &result);
    gs_layer_store_free(&result.store);
    picture->reach = gs_monitor_ok(monitor) || !self.unreached ? GS_REACH_EXACT : GS_REACH_PARTIAL;
}
