/* A sheet holds the text of a document that is being built, and knows how much of the page is used.
 * It notes failures for a later check, so drawing code need not check for them. */
#ifndef GS_REPORT_SHEET_H
#define GS_REPORT_SHEET_H

#include "base/buffer.h"

#include <stdio.h>

enum { GS_MARGIN = 24 };

typedef struct {
    gs_buffer text; /* the newest part */
    FILE *spilled;  /* a temporary file with the rest, so that a large sheet takes little memory */
    size_t spilled_size, largest;
    int right, bottom;
    int failure; /* an errno, or 0 */
} gs_sheet;

void gs_sheet_free(gs_sheet *sheet);

/* The sheet stops growing once this is past `largest`. */
static inline size_t gs_sheet_size(const gs_sheet *sheet) {
    return sheet->spilled_size + sheet->text.size;
}

/* Copies the whole text to a stream. Returns false if that failed. */
bool gs_sheet_write(const gs_sheet *sheet, FILE *stream);

GS_PRINTF(2, 3) void gs_sheet_print(gs_sheet *sheet, const char *format, ...);

/* Writes any bytes as XML text, up to `most` characters. Returns a generous guess at their width,
 * in tenths of the font size. */
int gs_sheet_escape(gs_sheet *sheet, const char *text, int most);

/* Adds a line of text below everything else. */
void gs_sheet_line(gs_sheet *sheet, const char *text, int font_size, const char *css_class);

static inline void gs_sheet_widen(gs_sheet *sheet, int right) {
    if (right > sheet->right) sheet->right = right;
}

#endif
