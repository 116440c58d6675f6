/* A sheet holds the SVG text that is being built, and knows how much of the page is used. It notes
 * failures for a later check, so drawing code need not check for them. */
#ifndef GS_REPORT_SHEET_H
#define GS_REPORT_SHEET_H

#include "base/buffer.h"

enum { GS_MARGIN = 24, GS_LARGEST_SHEET = 16 << 20 };

typedef struct {
    gs_buffer text; /* It stops growing once it is past GS_LARGEST_SHEET. */
    int right, bottom;
    bool out_of_memory;
} gs_sheet;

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
