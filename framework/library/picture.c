#include "library/picture.h"

#include "model/expander.h"

enum { MOST_WORDS = 1 << 24 };

typedef struct {
    gs_canvas canvas;
    gs_observer observer;
    gs_picture *picture;
    const gs_model *model;
    gs_buffer *pieces;
    bool skips_players, skips_boxes;
    size_t unreached;
    bool too_large, out_of_memory;
} painter;

static size_t size_of_tiles(const gs_picture *picture) {
    return picture->rows * picture->columns * sizeof(gs_tile);
}

/* NULL for what lies off the board, and for a shape from a later release. */
static gs_tile *tile_at(gs_canvas *canvas, size_t row, size_t column, uint32_t shape) {
    const gs_picture *picture = ((painter *)canvas)->picture;
    if (!picture->tiles || row >= picture->rows || column >= picture->columns || shape > GS_BOX)
        return NULL;
    return &picture->tiles[row * picture->columns + column];
}

static gs_tile make_tile(uint32_t shape, uint32_t group, const char *label) {
    gs_tile tile = {.shape = (uint8_t)shape, .group = (uint16_t)group};
    if (label) memcpy(tile.label, label, strnlen(label, sizeof tile.label - 1));
    return tile;
}

static bool begin(gs_canvas *canvas, size_t rows, size_t columns) {
    painter *self = (painter *)canvas;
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
    gs_tile *tile = tile_at(canvas, row, column, shape);
    if (tile) *tile = make_tile(shape, group, label);
}

static void put_piece(gs_canvas *canvas, size_t row, size_t column, uint32_t shape, uint32_t group,
                      const char *label) {
    painter *self = (painter *)canvas;
    if (shape == GS_PLAYER ? self->skips_players : self->skips_boxes) return;
    gs_piece piece = {row, column, make_tile(shape, group, label)};
    if (tile_at(canvas, row, column, shape) &&
        !gs_buffer_append(self->pieces, &piece, sizeof piece))
        self->out_of_memory = true;
}

static void put_reached(gs_canvas *canvas, size_t row, size_t column, uint32_t shape,
                        uint32_t group, const char *label) {
    (void)group, (void)label;
    gs_tile *tile = tile_at(canvas, row, column, shape);
    if (!tile || shape != GS_PLAYER || tile->reached) return;
    tile->reached = true;
    ((painter *)canvas)->unreached--;
}

bool gs_picture_make(gs_picture *picture, const gs_model *model, const gs_case_name *name,
                     gs_budget *budget, gs_error *error) {
    *picture = (gs_picture){.budget = budget};
    painter self = {.canvas = {sizeof(gs_canvas), begin, put_tile}, .picture = picture};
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

static void take_start(void *context, const gs_word *states, size_t count, uint64_t cost) {
    (void)count, (void)cost;
    painter *self = context;
    if (!self->pieces->size)
        self->model->plugin->draw_state(self->model->instance, states, &self->canvas);
}

static painter piece_painter(gs_picture *picture, const gs_model *model, gs_buffer *pieces) {
    return (painter){.canvas = {sizeof(gs_canvas), begin, put_piece},
                     .picture = picture,
                     .model = model,
                     .pieces = pieces};
}

bool gs_picture_start(gs_picture *picture, const gs_model *model, gs_buffer *pieces) {
    painter self = piece_painter(picture, model, pieces);
    gs_expander expander;
    bool opened = gs_expander_open(&expander, model, picture->budget, take_start, &self);
    if (opened) gs_expander_start(&expander);
    gs_expander_close(&expander);
    return opened && !self.out_of_memory;
}

bool gs_picture_pieces(gs_picture *picture, const gs_model *model, const gs_word *boxes,
                       const gs_word *players, gs_buffer *pieces) {
    painter below = piece_painter(picture, model, pieces), above = below;
    below.skips_players = above.skips_boxes = true;
    model->plugin->draw_state(model->instance, boxes, &below.canvas);
    model->plugin->draw_state(model->instance, players, &above.canvas);
    return !below.out_of_memory && !above.out_of_memory;
}

static painter *painter_of(gs_observer *observer) {
    return (painter *)(void *)((char *)observer - offsetof(painter, observer));
}

static void see_states(gs_observer *observer, const gs_word *states, size_t count) {
    painter *self = painter_of(observer);
    for (size_t i = 0; i < count; i++)
        self->model->plugin->draw_state(self->model->instance, states + i * self->model->words,
                                        &self->canvas);
}

static gs_stop see_layer(gs_observer *observer, uint64_t depth, uint64_t count) {
    (void)depth, (void)count;
    return painter_of(observer)->unreached ? GS_NOT_STOPPED : GS_STOPPED_BY_STATES;
}

bool gs_picture_find_reach(gs_picture *picture, const gs_model *model, gs_query query,
                           gs_budget *budget, gs_error *error) {
    painter self = {.canvas = {sizeof(gs_canvas), begin, put_reached},
                    .observer = {.layer = see_layer, .states = see_states},
                    .picture = picture,
                    .model = model};
    for (size_t at = 0; at < picture->rows * picture->columns; at++)
        self.unreached +=
            picture->tiles[at].shape != GS_WALL && picture->tiles[at].shape != GS_OUTSIDE;
    query.explore = true;
    query.route = query.softlocks = false;
    query.backend = NULL;
    query.max_depth = GS_MAX_DEPTH;
    query.max_states = MOST_WORDS / model->words;
    query.observer = &self.observer;
    gs_result result;
    bool searched = gs_search(model, &query, budget, &result, error);
    bool exact = result.verdict == GS_EXPLORED || !self.unreached;
    picture->reach = exact ? GS_REACH_EXACT : GS_REACH_PARTIAL;
    gs_result_free(&result);
    return searched;
}
