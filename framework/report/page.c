#include "report/page.h"

#include "report/page_data.h"
#include "report/svg_board.h"
#include "report/svg_chart.h"
#include "report/svg_route.h"

#include <errno.h>

/* The lines of page.html, with those of its style sheet and script in place of the tags that name
 * them. */
static const char *const lines[] = {
#include "page.inc"
};

/* The script shows the parts of a trace's class only while that trace is chosen. */
static void draw_line(gs_sheet *sheet, const gs_answer *answer, const gs_trace *trace,
                      gs_legend *legend) {
    bool is_trap = trace == &answer->softlock;
    gs_sheet_print(sheet, "<g class='%s line'>", is_trap ? "softlock" : "route");
    if (gs_is_answered(answer))
        gs_draw_route(sheet, &answer->picture, &trace->drawing, is_trap, legend);
    gs_sheet_print(sheet, "</g>");
}

static void draw_legend(gs_sheet *sheet, const gs_legend *legend) {
    enum { LONGEST_NAME = 60 };
    gs_named_tile entry;
    gs_sheet_print(sheet, "<ul>");
    for (size_t index = 0; gs_legend_next(legend, &index, &entry);) {
        gs_sheet_print(sheet, "<li><svg viewBox='-26 -26 52 52' aria-hidden='true'>");
        gs_draw_shape(sheet, (gs_point){0}, &entry.tile);
        gs_sheet_print(sheet, "</svg>");
        gs_sheet_escape(sheet, entry.name, LONGEST_NAME);
        gs_sheet_print(sheet, "</li>");
    }
    gs_sheet_print(sheet, "</ul>");
}

static void draw_board(gs_sheet *sheet, const gs_answer *answer) {
    const gs_picture *picture = &answer->picture;
    gs_view view = gs_view_of(picture);
    gs_legend legend = {.picture = picture};
    gs_sheet_print(sheet, "<svg viewBox='%ld %ld %ld %ld'>", view.left, view.top, view.width,
                   view.height);
    gs_draw_ground(sheet, picture, &view, &legend);
    draw_line(sheet, answer, &answer->route, &legend);
    draw_line(sheet, answer, &answer->softlock, &legend);
    gs_draw_places(sheet, picture);
    gs_draw_tiles(sheet, picture, true, &legend);
    gs_sheet_print(sheet, "<g class='changes'></g>");
    gs_draw_reasons(sheet, answer, &legend);
    gs_draw_fatal_cells(sheet, answer, &legend);
    gs_sheet_print(sheet, "<g class='pieces'>");
    gs_draw_pieces(sheet, &answer->route.drawing, 0, false, &legend);
    gs_draw_pieces(sheet, &answer->route.drawing, 0, true, &legend);
    gs_sheet_print(sheet, "</g></svg>");
    draw_legend(sheet, &legend);
}

static void draw_chart(gs_sheet *sheet, const gs_answer *answer) {
    sheet->bottom = 8;
    gs_sheet_print(sheet, "<svg viewBox='0 0 %d %d'>", GS_CHART_WIDTH, GS_CHART_HEIGHT);
    gs_draw_chart(sheet, answer->layers.data, GS_COUNT(answer->layers, gs_depth_count));
    gs_sheet_print(sheet, "</svg>");
}

void gs_page_add(gs_sheet *sheet, const gs_answer *answer) {
    gs_sheet_print(sheet, "<template>");
    if (answer->question.explore) draw_chart(sheet, answer);
    else if (answer->picture.tiles) draw_board(sheet, answer);
    gs_sheet_print(sheet, "</template><script type='application/json'>");
    gs_json json = gs_json_open(sheet->text.budget);
    json.sheet = sheet;
    gs_put_page_data(&json, answer);
    if (!gs_json_close(&json)) sheet->failure = ENOMEM;
    gs_sheet_print(sheet, "</script>\n");
}

bool gs_page_write(const void *context, FILE *file) {
    for (size_t i = 0; i < GS_LENGTH(lines); i++)
        if (strstr(lines[i], "<!-- shapes -->")) gs_write_definitions(file);
        else if (!strstr(lines[i], "<!-- cases -->")) fputs(lines[i], file);
        else if (!gs_sheet_write(context, file)) return false;
    return true;
}
