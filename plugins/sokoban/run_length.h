/* A board as it is written: its rows with run lengths expanded, and where each tile came from. */
#ifndef SOKOBAN_RUN_LENGTH_H
#define SOKOBAN_RUN_LENGTH_H

#include <gridsearch/plugin.h>

#define SK_XSB_FLOORS " -_"
#define SK_XSB_TILES "#@+$*." SK_XSB_FLOORS
#define SK_XSB_DIGITS "0123456789"

enum { SK_MAX_CELLS = 2000000, SK_ROW_END = '|' };

typedef struct {
    uint64_t line;
    uint32_t column;
    char tile; /* of SK_XSB_TILES, with every floor as a space; or SK_ROW_END */
} sk_symbol;

/* Zeros are an empty sketch. Its memory is freed with the case. */
typedef struct {
    sk_symbol *symbols; /* in reading order; every row has its SK_ROW_END */
    size_t count, capacity;
    size_t rows, columns;
} sk_decoded_board;

/* Appends the row, or rows, of the line last read. False after a refusal or a failure. */
bool sk_decode_line(gs_host *host, sk_decoded_board *decoded, const gs_line *line);

#endif
