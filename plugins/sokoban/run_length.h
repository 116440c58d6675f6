/* Run-length decoding of a board's rows. Each decoded symbol records the line and column that it
 * came from. */
#ifndef SOKOBAN_RUN_LENGTH_H
#define SOKOBAN_RUN_LENGTH_H

#include "legend.h"

#define SK_XSB_FLOORS " -_"
#define SK_XSB_TILES "#@+$*." SK_XSB_FLOORS
#define SK_XSB_DIGITS "0123456789"

enum { SK_MAX_CELLS = 2000000, SK_ROW_END = '|' };

typedef struct {
    uint64_t line;
    uint32_t column;
    char tile; /* one of SK_XSB_TILES, with every floor as a space; or SK_ROW_END */
} sk_symbol;

/* A zeroed struct is an empty board. Its memory is freed with the case. */
typedef struct {
    sk_symbol *symbols; /* in reading order; every row ends with SK_ROW_END */
    size_t count, capacity;
    size_t rows, columns;
    bool has_player;
} sk_decoded_board;

/* Decodes a spelled row, which may hold several, and appends them. Returns false if it is invalid,
 * or on failure. */
bool sk_decode_row(gs_host *host, sk_decoded_board *decoded, const sk_row *row);

#endif
