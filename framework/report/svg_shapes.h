/* This module defines how each shape looks. Boards are drawn with cells of GS_CELL units, and are
 * scaled afterwards. */
#ifndef GS_REPORT_SVG_SHAPES_H
#define GS_REPORT_SVG_SHAPES_H

#include "library/picture.h"
#include "report/sheet.h"

#include <stdio.h>

enum { GS_CELL = 40 };

/* These are the marks that the framework adds to a board. They are numbered after the plugin's
 * shapes, so that the legend can hold both. */
enum {
    GS_MARK_ROUTE = GS_TERRAIN + 1,
    GS_MARK_JUMP,
    GS_MARK_ORDER,
    GS_MARK_TRAP,
    GS_MARK_FATAL,
    GS_MARK_REACHED,
    GS_MARK_SHUT,
    GS_SHAPE_COUNT
};

#define GS_WALL_COLOUR "#3b4252"
#define GS_FLOOR_COLOUR "#f6f2e9"
#define GS_REACHED_COLOUR "#bfe5c6"
#define GS_ROUTE_COLOUR "#2563eb"
#define GS_TRAP_COLOUR "#e08600"
#define GS_FATAL_COLOUR "#d61f1f"

/* Returns the coordinate of the centre of a row or a column. */
static inline long gs_centre(size_t index) { return (long)index * GS_CELL + GS_CELL / 2; }

/* Writes the style sheet and the shapes. Call it once for each file. */
void gs_write_definitions(FILE *file);

/* Draws a tile or a mark around a point. */
void gs_draw_shape(gs_sheet *sheet, long x, long y, const gs_tile *tile);

/* A legend keeps the first tile of each shape that a picture has used. */
typedef struct {
    bool used[GS_SHAPE_COUNT];
    gs_tile samples[GS_SHAPE_COUNT];
} gs_legend;

void gs_legend_note(gs_legend *legend, gs_tile tile);

/* Draws a small mark on a cell's corner, and notes it in the legend. */
void gs_draw_badge(gs_sheet *sheet, size_t row, size_t column, gs_tile mark, gs_legend *legend);

/* Adds the legend below everything else, in lines of about `width`. */
void gs_draw_legend(gs_sheet *sheet, const gs_legend *legend, int width);

#endif
