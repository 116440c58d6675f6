/* A route on a board. It is traced from the text of its moves, so a plugin that names them U, D, L,
 * R and @ROW,COLUMN gets it for nothing. The line keeps to the right, and moves further out each
 * time that it passes the same way, so it stays readable where it doubles back. */
#ifndef GS_REPORT_SVG_ROUTE_H
#define GS_REPORT_SVG_ROUTE_H

#include "library/solve.h"
#include "report/svg_shapes.h"

typedef struct {
    const gs_picture *picture;
    gs_buffer steps;
    size_t players;
    bool is_trap; /* its last move is fatal */
} gs_trail;

/* Traces the moves as far as they can be understood. A lack of memory is noted on the sheet. */
gs_trail gs_trail_of(gs_sheet *sheet, const gs_picture *picture, const gs_way *way, bool is_trap);
void gs_trail_free(gs_trail *trail);

/* The line goes under the tiles; the order of the pick-ups and the fatal move go over them. */
void gs_draw_trail(gs_sheet *sheet, const gs_trail *trail, gs_legend *legend);
void gs_draw_trail_marks(gs_sheet *sheet, const gs_trail *trail, gs_legend *legend);

#endif
