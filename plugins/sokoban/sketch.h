/* A board as it is written: its rows with run lengths expanded, and where each tile came from. */
#ifndef SOKOBAN_SKETCH_H
#define SOKOBAN_SKETCH_H

#include <gridsearch/plugin.h>

#define SK_XSB_FLOORS " -_"
#define SK_XSB_TILES "#@+$*." SK_XSB_FLOORS
#define SK_XSB_DIGITS "0123456789"

enum { SK_SKETCH_MAX_CELLS = 2000000, SK_ROW_END = '|' };

typedef struct {
    uint64_t line;
    uint32_t column;
    char tile; /* of SK_XSB_TILES, with every floor as a space; or SK_ROW_END */
} sk_mark;

/* Zeros are an empty sketch. Its memory is freed with the case. */
typedef struct {
    sk_mark *marks; /* in reading order; every row has its SK_ROW_END */
    size_t count, room;
    size_t rows, columns;
} sk_sketch;

/* Appends the row, or rows, of the line last read. False after a refusal or a failure. */
bool sk_sketch_add(gs_host *host, sk_sketch *sketch, const gs_line *line);

#endif
