/* Draws what lies under a board's tiles: the floor and walls of a grid, or the links and boxes of a
 * graph. */
#ifndef GS_REPORT_SVG_GROUND_H
#define GS_REPORT_SVG_GROUND_H

#include "report/svg_legend.h"

/* The part of a board that is shown, in the units of the shapes. */
typedef struct {
    long left, top, width, height;
    size_t first_row, end_row, first_column, end_column;
    long ruler;   /* the room for the numbers of the rows and columns, which is part of the view */
    double scale; /* at which it is legible */
} gs_view;

/* Leaves out the margins of a grid that are all wall or outside, but for one cell. */
gs_view gs_view_of(const gs_picture *picture);

void gs_draw_ground(gs_sheet *sheet, const gs_picture *picture, const gs_view *view,
                    gs_legend *legend);

/* Draws what goes over a route: for a graph, the boxes and the captions. */
void gs_draw_places(gs_sheet *sheet, const gs_picture *picture);

#endif
