#include "report/svg.h"

#include "report/output_file.h"
#include "report/plain.h"
#include "report/svg_board.h"
#include "report/svg_chart.h"
#include "report/svg_shapes.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <strings.h>

bool gs_svg_open(gs_svg *svg, const char *path, gs_budget *budget, gs_error *error) {
    *svg = (gs_svg){path, {.text = gs_buffer_in(budget), .bottom = GS_MARGIN}};
    /* Otherwise `--draw a.txt b.txt`, a natural slip, would overwrite a level. */
    const char *suffix = strrchr(path, '.');
    if (!suffix || strcasecmp(suffix, ".svg") != 0)
        return gs_error_at(error, (gs_position){.file = "--draw"},
                           "cannot draw into '%.200s'; expected a name that ends in .svg", path);
    return gs_output_check(path, error);
}

void gs_svg_free(gs_svg *svg) { gs_sheet_free(&svg->sheet); }

static void summarise(const gs_answer *answer, char *text, size_t size) {
    uint64_t number = answer->number;
    switch (answer->verdict) {
    case GS_SOLVED:
        snprintf(text, size, "%s %s %s%s",
                 answer->question.verdict ? "Solvable, for example" : "Solved",
                 answer->route.is_weighted ? "at" : "in", gs_show_cost(&answer->route).text,
                 !gs_asks_for_softlock(&answer->question) ? ""
                 : answer->softlock.path.found            ? ", but the player can get stuck"
                                                          : ", with no soft-lock");
        break;
    case GS_NO_SOLUTION: snprintf(text, size, "No solution"); break;
    case GS_INVALID: snprintf(text, size, "No answer: the input was refused"); break;
    case GS_COUNTED: snprintf(text, size, "Answer: %" PRIu64, number); break;
    case GS_EXPLORED:
        snprintf(text, size, "%" PRIu64 " state%s, to depth %" PRIu64, number, gs_plural(number),
                 answer->statistics.depth);
        break;
    case GS_STOPPED:
        snprintf(text, size, "No answer: the %s limit stopped the search",
                 gs_answer_text(answer, "limit"));
        break;
    }
}

static void draw_heading(gs_sheet *sheet, const gs_answer *answer) {
    const gs_case_name *name = answer->name;
    char place[PATH_MAX + 64], summary[128];
    snprintf(place, sizeof place, "%.4096s, case %" PRIu64 ", line %" PRIu64,
             strcmp(name->file, "-") ? name->file : "standard input", name->number, name->line);
    summarise(answer, summary, sizeof summary);
    gs_sheet_line(sheet, name->title.size ? name->title.data : place, 20, "title");
    gs_sheet_line(sheet, summary, 15, "");
    if (answer->error) gs_sheet_line(sheet, answer->error, 12, "aside");
    if (name->title.size) gs_sheet_line(sheet, place, 12, "aside");
    sheet->bottom += 8;
}

bool gs_svg_add(gs_svg *svg, const gs_answer *answer, gs_error *error) {
    gs_sheet *sheet = &svg->sheet;
    draw_heading(sheet, answer);
    if (answer->question.explore)
        gs_draw_chart(sheet, answer->layers.data, GS_COUNT(answer->layers, gs_depth_count));
    else if (answer->picture.tiles) gs_draw_board(sheet, answer);
    sheet->bottom += GS_MARGIN;
    if (gs_sheet_size(sheet) > GS_LARGEST_SHEET)
        return gs_error_at(
            error, (gs_position){answer->name->file, answer->name->line, 1},
            "with this case the picture would pass %d MiB; draw fewer or smaller ones",
            GS_LARGEST_SHEET >> 20);
    if (sheet->failure == ENOMEM) return gs_error_no_memory(error);
    return !sheet->failure ||
           gs_error_set(error, GS_SYSTEM_FAILED, "cannot write a temporary file for %.4096s: %s",
                        svg->path, strerror(sheet->failure));
}

static bool write_sheet(const void *context, FILE *file) {
    const gs_sheet *sheet = context;
    int width = sheet->right + GS_MARGIN, height = sheet->bottom;
    fprintf(file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<svg version=\"1.1\" xmlns=\"http://www.w3.org/2000/svg\" "
            "xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" font-family=\"Helvetica, Arial, sans-serif\">\n",
            width, height, width, height);
    gs_write_definitions(file);
    fputs("<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n", file);
    return gs_sheet_write(sheet, file) && fputs("</svg>\n", file) >= 0;
}

bool gs_svg_save(gs_svg *svg, gs_error *error) {
    return gs_output_save(svg->path, write_sheet, &svg->sheet, error);
}
