#include "report/svg_legend.h"

enum { LINE_HEIGHT = 26, LONGEST_NAME = 40 };

void gs_legend_note(gs_legend *legend, gs_tile tile) {
    const gs_named_tile *names = legend->picture->names.data;
    for (size_t i = 0; i < GS_COUNT(legend->picture->names, gs_named_tile); i++)
        if (names[i].tile.shape == tile.shape && strcmp(names[i].tile.label, tile.label) == 0)
            return;
    bool is_one_way = tile.shape >= GS_ONE_WAY_UP && tile.shape <= GS_ONE_WAY_RIGHT;
    size_t entry = is_one_way ? GS_ONE_WAY_UP : tile.shape;
    if (legend->used[entry] && legend->samples[entry].group <= tile.group) return;
    legend->used[entry] = true;
    legend->samples[entry] = tile;
}

/* The picture's own names come first. One that stands for several tiles in a row is shown once. */
bool gs_legend_next(const gs_legend *legend, size_t *index, gs_named_tile *entry) {
    const gs_named_tile *names = legend->picture->names.data;
    size_t count = GS_COUNT(legend->picture->names, gs_named_tile);
    while (*index < count + GS_SHAPE_COUNT) {
        size_t at = (*index)++;
        *entry = at < count ? names[at]
                            : (gs_named_tile){legend->samples[at - count],
                                              gs_shape_name((int)(at - count))};
        if (at < count ? !at || strcmp(names[at - 1].name, entry->name) != 0
                       : legend->used[at - count] && entry->name)
            return true;
    }
    return false;
}

void gs_draw_mark(gs_sheet *sheet, gs_spot at, gs_tile mark, gs_legend *legend) {
    gs_draw_shape(sheet, gs_centre(legend->picture, at), &mark);
    gs_legend_note(legend, mark);
}

void gs_draw_badge(gs_sheet *sheet, gs_spot at, gs_tile mark, gs_legend *legend) {
    gs_point centre = gs_centre(legend->picture, at);
    gs_sheet_print(sheet, "<g transform='translate(%ld %ld) scale(.65)'>", centre.x + 13,
                   centre.y - 13);
    gs_draw_shape(sheet, (gs_point){0}, &mark);
    gs_sheet_print(sheet, "</g>\n");
    gs_legend_note(legend, mark);
}

void gs_draw_legend(gs_sheet *sheet, const gs_legend *legend, int width) {
    int x = 0;
    gs_named_tile entry;
    for (size_t index = 0; gs_legend_next(legend, &index, &entry);) {
        int entry_width = 40 + (int)strnlen(entry.name, LONGEST_NAME) * 13 / 2;
        if (x && x + entry_width > width) {
            x = 0;
            sheet->bottom += LINE_HEIGHT;
        }
        gs_sheet_print(sheet, "<g transform='translate(%d %d)'><g transform='scale(.5)'>",
                       GS_MARGIN + x + 10, sheet->bottom + LINE_HEIGHT / 2);
        gs_draw_shape(sheet, (gs_point){0}, &entry.tile);
        gs_sheet_print(sheet, "</g><text x='15' y='4' font-size='12'>");
        gs_sheet_escape(sheet, entry.name, LONGEST_NAME);
        gs_sheet_print(sheet, "</text></g>\n");
        x += entry_width;
        gs_sheet_widen(sheet, GS_MARGIN + x - 10);
    }
    sheet->bottom += LINE_HEIGHT;
}
