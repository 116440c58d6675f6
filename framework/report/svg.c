#include "report/svg.h"

#include "loader/search_path.h"
#include "report/plain.h"
#include "report/svg_board.h"
#include "report/svg_chart.h"
#include "report/svg_shapes.h"

#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot_write(const gs_svg *svg, gs_error *error) {
    return gs_error_set(error, GS_SYSTEM_FAILED, "cannot write %.4096s: %s", svg->path,
                        strerror(errno));
}

bool gs_svg_open(gs_svg *svg, const char *path, gs_budget *budget, gs_error *error) {
    *svg = (gs_svg){path, {.text = gs_buffer_in(budget), .bottom = GS_MARGIN}};
    /* Otherwise `--draw a.txt b.txt`, a natural slip, would overwrite a level. */
    const char *suffix = strrchr(path, '.');
    if (!suffix || strcasecmp(suffix, ".svg") != 0)
        return gs_error_at(error, (gs_position){.file = "--draw"},
                           "cannot draw into '%.200s'; expected a name that ends in .svg", path);
    gs_file_name folder;
    snprintf(folder.text, sizeof folder.text, "%s", path);
    return access(dirname(folder.text), W_OK) == 0 || cannot_write(svg, error);
}

void gs_svg_free(gs_svg *svg) { gs_buffer_free(&svg->sheet.text); }

static void summarise(const gs_answer *answer, char *text, size_t size) {
    const gs_result *result = &answer->result;
    uint64_t number = result->answer;
    switch (result->verdict) {
    case GS_SOLVED:
        snprintf(text, size, "Solved in %" PRIu64 " move%s%s", number, gs_plural(number),
                 !answer->sought_softlock ? ""
                 : answer->softlock.found ? ", but the player can get stuck"
                                          : ", with no soft-lock");
        break;
    case GS_NO_SOLUTION: snprintf(text, size, "No solution"); break;
    case GS_COUNTED: snprintf(text, size, "Answer: %" PRIu64, number); break;
    case GS_EXPLORED:
        snprintf(text, size, "%" PRIu64 " state%s, to depth %" PRIu64, number, gs_plural(number),
                 result->depth);
        break;
    case GS_STOPPED:
        snprintf(text, size, "No answer: the %s limit stopped the search",
                 gs_limit_name(result->stop));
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
    if (name->title.size) gs_sheet_line(sheet, place, 12, "aside");
    sheet->bottom += 8;
}

bool gs_svg_add(gs_svg *svg, const gs_answer *answer, const gs_buffer *layers, gs_error *error) {
    gs_sheet *sheet = &svg->sheet;
    draw_heading(sheet, answer);
    if (layers) gs_draw_chart(sheet, layers->data, GS_COUNT(*layers, gs_depth_count));
    else if (answer->picture.tiles) gs_draw_board(sheet, answer);
    sheet->bottom += GS_MARGIN;
    if (sheet->text.size > GS_LARGEST_SHEET)
        return gs_error_at(
            error, (gs_position){answer->name->file, answer->name->line, 1},
            "with this case the picture would pass %d MiB; draw fewer or smaller ones",
            GS_LARGEST_SHEET >> 20);
    return !sheet->out_of_memory || gs_error_no_memory(error);
}

static bool write_and_close(const gs_sheet *sheet, FILE *file) {
    int width = sheet->right + GS_MARGIN, height = sheet->bottom;
    fprintf(file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" font-family=\"Helvetica, Arial, sans-serif\">\n",
            width, height, width, height);
    gs_write_definitions(file);
    fputs("<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n", file);
    if (sheet->text.size) fwrite(sheet->text.data, 1, sheet->text.size, file);
    fputs("</svg>\n", file);
    bool written = !ferror(file);
    return fclose(file) == 0 && written;
}

static bool replace(const gs_sheet *sheet, const char *path, const struct stat *old) {
    char draft[PATH_MAX + 32];
    snprintf(draft, sizeof draft, "%s.%ld.part", path, (long)getpid());
    FILE *file = fopen(draft, "wxe");
    if (!file) return false;
    if (old) fchmod(fileno(file), old->st_mode & 0777);
    if (write_and_close(sheet, file) && rename(draft, path) == 0) return true;
    int cause = errno;
    unlink(draft);
    errno = cause;
    return false;
}

bool gs_svg_save(gs_svg *svg, gs_error *error) {
    struct stat old;
    gs_file_name target;
    bool saved;
    if (stat(svg->path, &old) != 0) saved = replace(&svg->sheet, svg->path, NULL);
    else if (S_ISREG(old.st_mode))
        saved = realpath(svg->path, target.text) && replace(&svg->sheet, target.text, &old);
    else {
        FILE *file = fopen(svg->path, "we");
        saved = file && write_and_close(&svg->sheet, file);
    }
    return saved || cannot_write(svg, error);
}
