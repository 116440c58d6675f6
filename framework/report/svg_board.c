#include "report/svg_board.h"

#include "report/plain.h"
#include "report/svg_route.h"

enum { WIDEST = 1200, SMALLEST_CELL = 6, WIDEST_BESIDE = 620, NARROWEST = 230, CAPTION = 22 };

static bool is_ground(const gs_tile *tile) { return tile->shape != GS_OUTSIDE; }
static bool is_wall(const gs_tile *tile) { return tile->shape == GS_WALL; }
static bool is_reached(const gs_tile *tile) { return tile->reached; }

/* One path for all such cells, a rectangle for each run, which keeps a large board small. */
static void fill_cells(gs_sheet *sheet, const gs_picture *picture, bool (*wanted)(const gs_tile *),
                       const char *colour) {
    gs_sheet_print(sheet, "<path transform='scale(%d)' shape-rendering='crispEdges' fill='%s' d='",
                   GS_CELL, colour);
    for (size_t row = 0; row < picture->rows; row++) {
        const gs_tile *tiles = picture->tiles + row * picture->columns;
        for (size_t first = 0, end; first < picture->columns; first = end + 1) {
            for (end = first; end < picture->columns && wanted(&tiles[end]);) end++;
            if (end > first) gs_sheet_print(sheet, "M%zu %zuH%zuv1H%zu", first, row, end, first);
        }
    }
    gs_sheet_print(sheet, "'/>\n");
}

static bool stayed_shut(const gs_picture *picture, size_t at) {
    const gs_tile *tile = &picture->tiles[at];
    return picture->reach == GS_REACH_EXACT && !tile->reached &&
           (tile->shape == GS_DOOR || tile->shape == GS_SMALL_DOOR ||
            tile->shape == GS_SWITCH_SHUT);
}

static void draw_tiles(gs_sheet *sheet, const gs_picture *picture, gs_legend *legend) {
    for (size_t at = 0; at < picture->rows * picture->columns; at++) {
        const gs_tile *tile = &picture->tiles[at];
        size_t row = at / picture->columns, column = at % picture->columns;
        gs_legend_note(legend, *tile);
        if (!is_wall(tile)) gs_draw_shape(sheet, gs_centre(column), gs_centre(row), tile);
        if (stayed_shut(picture, at))
            gs_draw_badge(sheet, row, column, (gs_tile){.shape = GS_MARK_SHUT}, legend);
    }
}

/* Draws either the players of a frame, or its other pieces. */
static void draw_pieces(gs_sheet *sheet, const gs_drawing *drawing, size_t frame, bool players,
                        gs_legend *legend) {
    const gs_piece *pieces;
    for (size_t i = 0, count = gs_frame_pieces(drawing, frame, &pieces); i < count; i++) {
        gs_tile tile = pieces[i].tile;
        if ((tile.shape == GS_PLAYER) != players) continue;
        if (players && !tile.label[0]) tile.label[0] = '@';
        gs_legend_note(legend, tile);
        gs_draw_shape(sheet, gs_centre(pieces[i].at.column), gs_centre(pieces[i].at.row), &tile);
    }
}

/* The way into a soft-lock is drawn with the boxes where they end up. */
static void draw_panel(gs_sheet *sheet, const gs_picture *picture, const gs_drawing *drawing,
                       bool is_trap, gs_legend *legend) {
    fill_cells(sheet, picture, is_ground, GS_FLOOR_COLOUR);
    if (picture->reach != GS_REACH_UNKNOWN) {
        fill_cells(sheet, picture, is_reached, GS_REACHED_COLOUR);
        gs_legend_note(legend, (gs_tile){.shape = GS_MARK_REACHED});
    }
    gs_sheet_print(sheet, "<path stroke='#3b4252' stroke-opacity='.08' d='");
    for (size_t row = 0; row <= picture->rows; row++)
        gs_sheet_print(sheet, "M0 %zuH%zu", row * GS_CELL, picture->columns * GS_CELL);
    for (size_t column = 0; column <= picture->columns; column++)
        gs_sheet_print(sheet, "M%zu 0V%zu", column * GS_CELL, picture->rows * GS_CELL);
    gs_sheet_print(sheet, "'/>\n");
    fill_cells(sheet, picture, is_wall, GS_WALL_COLOUR);

    gs_draw_route(sheet, picture, drawing, is_trap, legend);
    draw_tiles(sheet, picture, legend);
    draw_pieces(sheet, drawing, is_trap ? GS_COUNT(drawing->frames, gs_frame) - 1 : 0, false,
                legend);
    draw_pieces(sheet, drawing, 0, true, legend);
    gs_draw_route_marks(sheet, drawing, is_trap, legend);
}

static int cell_size(const gs_picture *picture) {
    size_t fit = WIDEST / (picture->rows > picture->columns ? picture->rows : picture->columns);
    return fit > GS_CELL ? GS_CELL : fit < SMALLEST_CELL ? SMALLEST_CELL : (int)fit;
}

static void begin_panel(gs_sheet *sheet, int left, int cell, const char *caption,
                        const gs_trace *trace) {
    gs_sheet_print(sheet, "<g transform='translate(%d %d)'>", left, sheet->bottom);
    if (caption)
        gs_sheet_print(sheet, "<text y='-8' font-size='13' class='title'>%s %s</text>", caption,
                       gs_show_cost(trace).text);
    gs_sheet_print(sheet, "<g transform='scale(%g)'>\n", (double)cell / GS_CELL);
}

void gs_draw_board(gs_sheet *sheet, const gs_answer *answer) {
    const gs_picture *picture = &answer->picture;
    int cell = cell_size(picture), left = GS_MARGIN;
    int width = cell * (int)picture->columns, height = cell * (int)picture->rows;
    bool has_trap = answer->verdict == GS_SOLVED && answer->softlock.path.found;
    gs_legend legend = {0};

    if (has_trap) sheet->bottom += CAPTION;
    begin_panel(sheet, left, cell, has_trap ? "The route:" : NULL, &answer->route);
    draw_panel(sheet, picture, &answer->route.drawing, false, &legend);
    gs_sheet_print(sheet, "</g></g>\n");
    if (has_trap) {
        if (width < NARROWEST) width = NARROWEST;
        if (width <= WIDEST_BESIDE) left += width + GS_MARGIN;
        else sheet->bottom += height + CAPTION + 12;
        begin_panel(sheet, left, cell, "Stuck for good after", &answer->softlock);
        draw_panel(sheet, picture, &answer->softlock.drawing, true, &legend);
        gs_sheet_print(sheet, "</g></g>\n");
    }
    gs_sheet_widen(sheet, left + width);
    sheet->bottom += height + 10;
    if (picture->reach == GS_REACH_PARTIAL)
        gs_sheet_line(sheet, "There are too many states to visit: more cells may be within reach.",
                      12, "aside");
    gs_draw_legend(sheet, &legend, sheet->right - GS_MARGIN > 480 ? sheet->right - GS_MARGIN : 480);
}
