#include "board.h"

#include "contracted_graph.h"

/* A door or a switched tile looks open while its condition holds. */
static gs_shape shape_in(const kd_game *game, const kd_tile_kind *kind, const gs_word *state) {
    const kd_expression *needs = kind->entry.needs;
    bool is_switched = kind->shape == GS_SWITCH_OPEN || kind->shape == GS_SWITCH_SHUT;
    if ((kind->shape != GS_DOOR && !is_switched) || kind->entry.does ||
        needs->uses.kinds & ~(unsigned)(KD_USES_LEVEL | KD_USES_STATE))
        return kind->shape;
    kd_view view = kd_view_of(game, state, 0);
    if (is_switched) return kd_evaluate(&view, needs) ? GS_SWITCH_OPEN : GS_SWITCH_SHUT;
    return kd_evaluate(&view, needs) ? GS_OPEN_DOOR : GS_DOOR;
}

static void draw_tile(const kd_game *game, size_t cell, gs_shape shape, gs_canvas *canvas) {
    const gs_grid *grid = &game->level.grid;
    const char label[] = {grid->tiles[cell], '\0'};
    gs_draw(canvas, gs_grid_row(grid, cell), gs_grid_column(grid, cell), shape,
            game->level.book->looks[(int)*label].group, label);
}

void kd_draw_changes(const kd_game *game, const gs_word *from, const gs_word *to,
                     gs_canvas *canvas) {
    KD_EACH(symbol, game->level.present) {
        const kd_tile_kind *kind = kd_kind_of(game, symbol);
        gs_shape shape = shape_in(game, kind, to);
        bool has_changed =
            kd_count_set(from, game->changes[symbol]) != kd_count_set(to, game->changes[symbol]);
        if (!has_changed && shape == shape_in(game, kind, from)) continue;
        if (has_changed)
            shape = kind->shape == GS_SMALL_DOOR ? GS_OPEN_SMALL_DOOR : kind->becomes->shape;
        for (size_t cell = 0; (cell = gs_grid_find(&game->level.grid, (char)symbol, cell));)
            if (!has_changed ||
                gs_bit(from, game->flag_at[cell]) != gs_bit(to, game->flag_at[cell]))
                draw_tile(game, cell, shape, canvas);
    }
}

void kd_draw_board(const void *instance, gs_canvas *canvas) {
    const kd_game *game = instance;
    const kd_level *level = &game->level;
    if (!gs_grid_draw_begin(&level->grid, (const char[]){KD_BORDER, '\0'}, canvas)) return;
    for (size_t cell = 0; cell < level->grid.cells; cell++) {
        gs_shape shape = kd_kind_of(game, level->grid.tiles[cell])->shape;
        if (level->grid.tiles[cell] != KD_BORDER &&
            (shape != GS_START || level->book->starts == KD_ANY))
            draw_tile(game, cell, shape, canvas);
    }
    if (level->exit) gs_grid_draw(&level->grid, level->exit, GS_EXIT, canvas);
    KD_EACH(symbol, level->present) {
        const kd_look *look = &level->book->looks[symbol];
        if (look->is_own)
            gs_draw_name(canvas, kd_kind_of(game, symbol)->shape, look->group,
                         (const char[]){(char)symbol, '\0'}, look->noun);
    }
}

void kd_draw_state(const void *instance, const gs_word *state, gs_canvas *canvas) {
    const kd_game *game = instance;
    const gs_grid *grid = &game->level.grid;
    for (size_t player = 0; player < game->level.players; player++) {
        size_t cell = kd_cell_of(game, state, player);
        char label[2] = "";
        if (game->level.players > 1 && player < 9) label[0] = "123456789"[player];
        gs_draw(canvas, gs_grid_row(grid, cell), gs_grid_column(grid, cell), GS_PLAYER, 0, label);
    }
    for (size_t i = 0; i < game->crate_count; i++)
        if (kd_crate(game, state, i)) gs_grid_draw(grid, kd_crate(game, state, i), GS_BOX, canvas);
}
