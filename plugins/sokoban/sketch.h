/* A board as it is written: its rows with run lengths expanded, and where each tile came from. */
#ifndef SOKOBAN_SKETCH_H
#define SOKOBAN_SKETCH_H

#include <gridsearch/plugin.h>

#define GS_XSB_FLOORS " -_"
#define GS_XSB_TILES "#@+$*." GS_XSB_FLOORS
#define GS_XSB_DIGITS "0123456789"

enum { GS_SKETCH_MAX_CELLS = 2000000, GS_ROW_END = '|' };

typedef struct {
    uint64_t line;
    uint32_t column;
    char tile; /* of GS_XSB_TILES, with every floor as a space; or GS_ROW_END */
} gs_mark;

/* Zeros are an empty sketch. Its memory is freed with the case. */
typedef struct {
    gs_mark *marks; /* in reading order; every row has its GS_ROW_END */
    size_t count, room;
    size_t rows, columns;
} gs_sketch;

/* Appends the row, or rows, of the line last read. False after a refusal or a failure. */
bool gs_sketch_add(gs_host *host, gs_sketch *sketch, const gs_line *line);

#endif
