/* Draws a route on a board. The line keeps to the right, and moves further out each time that it
 * passes the same way, so it stays readable where the route doubles back. */
#ifndef GS_REPORT_SVG_ROUTE_H
#define GS_REPORT_SVG_ROUTE_H

#include "report/svg_legend.h"

/* `is_trap` says that the route leads into a soft-lock, so that its last move is fatal. */

/* Draws the line, which goes under the tiles. */
void gs_draw_route(gs_sheet *sheet, const gs_picture *picture, const gs_drawing *drawing,
                   bool is_trap, gs_legend *legend);

/* Draws the order of the pick-ups, and the fatal move. These go over the tiles. */
void gs_draw_route_marks(gs_sheet *sheet, const gs_drawing *drawing, bool is_trap,
                         gs_legend *legend);

#endif
