/* The legend says which symbols stand for which tiles, and spells a line in the symbols of XSB. */
#ifndef SOKOBAN_LEGEND_H
#define SOKOBAN_LEGEND_H

#include <gridsearch/plugin.h>

enum { SK_OPTIONS = 7, SK_MAX_SYMBOLS = 64 };

/* These stand in a spelled line for characters that are not symbols of the legend. */
enum {
    SK_OTHER_LETTER = 'x',
    SK_OTHER_SIGN = '?',
    SK_NO_WIDTH = '\1' /* a variation selector, which only changes the look of an emoji */
};

typedef uint32_t sk_character; /* its bytes in UTF-8, the first one highest */

typedef struct {
    sk_character symbols[SK_MAX_SYMBOLS];
    char tiles[SK_MAX_SYMBOLS];
    size_t count;
    char ascii[128]; /* how each of these characters is spelled */
} sk_legend;

/* A line and its spelling, which has one byte for each of its characters. */
typedef struct {
    gs_line line;
    char *spelled;
    size_t length, capacity; /* of the spelling */
    size_t prefix;           /* the characters that come before the row */
    uint64_t column;         /* If this is not 0, the row is part of a line and begins here. */
} sk_row;

extern const gs_option sk_options[SK_OPTIONS];

bool sk_read_legend(gs_host *host, sk_legend *legend);

/* Returns the character at *text, and moves past it. */
sk_character sk_next_character(const char **text);

/* Spells row->line. The row's memory is used again, and freed with the case. */
bool sk_spell(gs_host *host, const sk_legend *legend, sk_row *row);

#endif
