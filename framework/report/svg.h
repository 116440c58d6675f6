/* --draw writes one SVG file with a section for each case. The file is built in memory, and
 * replaces the old one in one step at the end of a run that has not failed. */
#ifndef GS_REPORT_SVG_H
#define GS_REPORT_SVG_H

#include "library/answer.h"
#include "report/sheet.h"

typedef struct {
    const char *path;
    gs_sheet sheet;
} gs_svg;

/* Checks in advance that the file can be written, and returns false if it cannot. Call gs_svg_free
 * even after a failure. */
bool gs_svg_open(gs_svg *svg, const char *path, gs_budget *budget, gs_error *error);
void gs_svg_free(gs_svg *svg);

/* Adds a chart for an exploration, and otherwise the board. */
bool gs_svg_add(gs_svg *svg, const gs_answer *answer, gs_error *error);

bool gs_svg_save(gs_svg *svg, gs_error *error);

#endif
