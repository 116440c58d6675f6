#include "report/svg_shapes.h"

#define SQUARE(attributes) "<rect x='-17' y='-17' width='34' height='34' rx='3' " attributes "/>"
#define ARROW(turn)                                                                                \
    "<path transform='rotate(" turn ")' d='M-11 2 0-9 11 2M-11 12 0 1 11 12' fill='none' "         \
    "stroke='#7b8496' stroke-width='4' stroke-linecap='round' stroke-linejoin='round'/>"
#define LINE(attributes) "<path d='M-17 0h34' stroke-width='5' " attributes "/>"
#define KEY_BIT "<path d='M3-3h15v11h-4v-5h-2v4h-4v-4h-5z' fill='currentColor'/>"

enum { NO_LABEL = 99 };

/* A shape in `currentColor` takes its group's colour; `palette` keeps unrelated groups apart. */
static const struct {
    const char *name, *drawing;
    int label_x, palette;
} shapes[GS_SHAPE_COUNT] = {
    [GS_WALL] = {"wall", SQUARE("fill='" GS_WALL_COLOUR "'"), NO_LABEL, 0},
    [GS_START] = {"start",
                  "<circle r='12' fill='none' stroke='#1e3a8a' stroke-width='2.5' "
                  "stroke-dasharray='4 3.5'/>",
                  NO_LABEL, 0},
    [GS_EXIT] = {"exit",
                 SQUARE("fill='#15803d'") "<path d='M-8 12v-24h3l16 7-16 7v10z' fill='#fff'/>",
                 NO_LABEL, 0},
    [GS_TARGET] = {"target", SQUARE("fill='#fbd9d3'") "<circle r='6' fill='#d9584a'/>", NO_LABEL,
                   0},
    [GS_KEY] = {"key", KEY_BIT "<circle cx='-7' r='11.5' fill='currentColor'/>", -7, 0},
    [GS_DOOR] = {"door", "<path d='M-15 17v-20a15 15 0 0 1 30 0v20z' fill='currentColor'/>", 0, 0},
    [GS_SMALL_KEY] = {"small key",
                      KEY_BIT "<rect x='-17' y='-10' width='20' height='20' rx='3' "
                              "fill='currentColor'/>",
                      -7, 7},
    [GS_SMALL_DOOR] = {"small door",
                       "<rect x='-15' y='-16' width='30' height='32' rx='3' "
                       "fill='currentColor'/><rect x='-11.5' y='-12.5' width='23' height='25' "
                       "fill='none' stroke='#fff' stroke-opacity='.55'/>",
                       0, 7},
    [GS_ITEM] = {"item",
                 "<path d='M0 13-14-3-8-11h16l6 8z' fill='#facc15' stroke='#a16207' "
                 "stroke-width='1.5' stroke-linejoin='round'/><path d='M-14-3h28M-5-3 0 13 5-3' "
                 "fill='none' stroke='#a16207'/>",
                 NO_LABEL, 0},
    [GS_ONE_WAY_UP] = {"one-way", ARROW("0"), NO_LABEL, 0},
    [GS_ONE_WAY_DOWN] = {"one-way", ARROW("180"), NO_LABEL, 0},
    [GS_ONE_WAY_LEFT] = {"one-way", ARROW("270"), NO_LABEL, 0},
    [GS_ONE_WAY_RIGHT] = {"one-way", ARROW("90"), NO_LABEL, 0},
    [GS_TELEPORT] =
        {"teleport",
         "<circle r='15.5' fill='none' stroke='currentColor' "
         "stroke-width='2' stroke-dasharray='5 3'/><circle r='11' fill='currentColor'/>",
         0, 8},
    [GS_SWITCH] = {"switch",
                   "<rect x='-16' y='-9' width='32' height='18' rx='9' fill='#0e7490'/>"
                   "<circle cx='-7' r='6' fill='#fff'/>",
                   NO_LABEL, 0},
    [GS_SWITCH_OPEN] = {"open at first",
                        SQUARE("fill='none' stroke='#0e7490' stroke-width='2' "
                               "stroke-dasharray='5 3.5'"),
                        NO_LABEL, 0},
    [GS_SWITCH_SHUT] =
        {"shut at first",
         SQUARE(
             "fill='none' stroke='#0e7490' stroke-width='2'") "<path "
                                                              "d='M-8.5-17v34M0-17v34M8.5-17v34' "
                                                              "stroke='#0e7490' stroke-width='3'/>",
         NO_LABEL, 0},
    [GS_PLAYER] = {"player", "<circle r='14' fill='#1e3a8a' stroke='#fff' stroke-width='2'/>", 0,
                   0},
    [GS_BOX] = {"box",
                "<rect x='-14' y='-14' width='28' height='28' rx='3' fill='currentColor' "
                "fill-opacity='.85' stroke='#000' stroke-opacity='.4' stroke-width='2'/>",
                0, 0},
    [GS_TERRAIN] =
        {"terrain",
         "<rect x='-20' y='-20' width='40' height='40' fill='currentColor' fill-opacity='.45'/>", 0,
         6},
    [GS_MARK_ROUTE] = {"route", LINE("stroke='" GS_ROUTE_COLOUR "'"), NO_LABEL, 0},
    [GS_MARK_JUMP] = {"jump", LINE("stroke='" GS_ROUTE_COLOUR "' stroke-dasharray='5 4'"), NO_LABEL,
                      0},
    [GS_MARK_ORDER] = {"order of pick-ups",
                       "<circle r='13' fill='#111827' stroke='#fff' "
                       "stroke-width='2'/>",
                       0, 0},
    [GS_MARK_TRAP] = {"way into the soft-lock", LINE("stroke='" GS_TRAP_COLOUR "'"), NO_LABEL, 0},
    [GS_MARK_FATAL] = {"fatal move",
                       "<rect x='-19' y='-19' width='38' height='38' rx='6' fill='none' "
                       "stroke='" GS_FATAL_COLOUR "' stroke-width='4'/>",
                       NO_LABEL, 0},
    [GS_MARK_REACHED] = {"reached", SQUARE("fill='" GS_REACHED_COLOUR "'"), NO_LABEL, 0},
    [GS_MARK_SHUT] =
        {"stayed shut",
         "<circle r='12' fill='" GS_FATAL_COLOUR "' stroke='#fff' "
         "stroke-width='2'/><path d='M-5-5 5 5M5-5-5 5' stroke='#fff' stroke-width='3'/>",
         NO_LABEL, 0},
};

/* All dark enough for a white letter, and enough of them for an alphabet. */
static const char *const colours[] = {
    "#d62f4b", "#0f8b8d", "#7c3aed", "#d9690a", "#4d8a12", "#c0269c", "#1d7fc4",
    "#8a5a2b", "#6d4aa8", "#9a7d0a", "#0b6e4f", "#9f1239", "#475fd1", "#5f6b7a",
    "#b4532a", "#2f7d32", "#86198f", "#155e75", "#e0457b", "#6b6f1a", "#3730a3",
    "#a3622f", "#1f9d6b", "#7f1d1d", "#5b7fa6", "#a855c7"};

void gs_write_definitions(FILE *file) {
    fputs("<style type='text/css'>text{fill:#1f2937}.title{font-weight:bold}.aside{fill:#6b7280}"
          ".label{fill:#fff;font-size:17px;font-weight:bold;text-anchor:middle}</style>\n<defs>\n",
          file);
    for (int shape = 0; shape < GS_SHAPE_COUNT; shape++)
        if (shapes[shape].drawing)
            fprintf(file, "<g id='s%d'>%s</g>\n", shape, shapes[shape].drawing);
    fputs("</defs>\n", file);
}

static const char *colour_of(const gs_tile *tile) {
    if (tile->shape == GS_BOX && !tile->group) return "#b7793a"; /* plain wood */
    return colours[(size_t)(tile->group + shapes[tile->shape].palette) % GS_LENGTH(colours)];
}

void gs_draw_shape(gs_sheet *sheet, long x, long y, const gs_tile *tile) {
    const char *drawing = shapes[tile->shape].drawing;
    if (!drawing) return;
    gs_sheet_print(sheet, "<use xlink:href='#s%d' x='%ld' y='%ld'", tile->shape, x, y);
    if (strstr(drawing, "currentColor")) gs_sheet_print(sheet, " color='%s'", colour_of(tile));
    gs_sheet_print(sheet, "/>");
    if (tile->label[0] && shapes[tile->shape].label_x != NO_LABEL) {
        gs_sheet_print(sheet, "<text class='label' x='%ld' y='%ld'>",
                       x + shapes[tile->shape].label_x, y + 6);
        gs_sheet_escape(sheet, tile->label, (int)sizeof tile->label);
        gs_sheet_print(sheet, "</text>");
    }
    gs_sheet_print(sheet, "\n");
}

void gs_legend_note(gs_legend *legend, gs_tile tile) {
    bool is_one_way = tile.shape >= GS_ONE_WAY_UP && tile.shape <= GS_ONE_WAY_RIGHT;
    size_t entry = is_one_way ? GS_ONE_WAY_UP : tile.shape;
    if (legend->used[entry] && legend->samples[entry].group <= tile.group) return;
    legend->used[entry] = true;
    legend->samples[entry] = tile;
}

void gs_draw_badge(gs_sheet *sheet, size_t row, size_t column, gs_tile mark, gs_legend *legend) {
    gs_sheet_print(sheet, "<g transform='translate(%ld %ld) scale(.65)'>", gs_centre(column) + 13,
                   gs_centre(row) - 13);
    gs_draw_shape(sheet, 0, 0, &mark);
    gs_sheet_print(sheet, "</g>\n");
    gs_legend_note(legend, mark);
}

void gs_draw_legend(gs_sheet *sheet, const gs_legend *legend, int width) {
    enum { LINE_HEIGHT = 26 };
    int x = 0;
    for (int shape = 0; shape < GS_SHAPE_COUNT; shape++) {
        if (!legend->used[shape] || !shapes[shape].name) continue;
        int entry_width = 40 + (int)strlen(shapes[shape].name) * 13 / 2;
        if (x && x + entry_width > width) {
            x = 0;
            sheet->bottom += LINE_HEIGHT;
        }
        gs_sheet_print(sheet, "<g transform='translate(%d %d)'><g transform='scale(.5)'>",
                       GS_MARGIN + x + 10, sheet->bottom + LINE_HEIGHT / 2);
        gs_draw_shape(sheet, 0, 0, &legend->samples[shape]);
        gs_sheet_print(sheet, "</g><text x='15' y='4' font-size='12'>%s</text></g>\n",
                       shapes[shape].name);
        x += entry_width;
        gs_sheet_widen(sheet, GS_MARGIN + x - 10);
    }
    sheet->bottom += LINE_HEIGHT;
}
