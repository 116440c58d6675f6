/* A legend names the shapes and marks that a picture has used. */
#ifndef GS_REPORT_SVG_LEGEND_H
#define GS_REPORT_SVG_LEGEND_H

#include "report/svg_shapes.h"

/* It keeps the first tile of each shape, and takes the tiles with names of their own from the
 * picture. To start one, set the picture and leave the rest zero. */
typedef struct {
    const gs_picture *picture;
    bool used[GS_SHAPE_COUNT];
    gs_tile samples[GS_SHAPE_COUNT];
} gs_legend;

void gs_legend_note(gs_legend *legend, gs_tile tile);

/* Gives the entry at `*index` or after it, and advances the index. Returns false after the last. */
bool gs_legend_next(const gs_legend *legend, size_t *index, gs_named_tile *entry);

/* These draw a mark, and note it in the legend. A badge is a small one on the cell's corner. */
void gs_draw_mark(gs_sheet *sheet, gs_spot at, gs_tile mark, gs_legend *legend);
void gs_draw_badge(gs_sheet *sheet, gs_spot at, gs_tile mark, gs_legend *legend);

/* Adds the legend below everything else, in lines of about `width`. */
void gs_draw_legend(gs_sheet *sheet, const gs_legend *legend, int width);

#endif
