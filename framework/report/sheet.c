#include "report/sheet.h"

#include "text/characters.h"

enum { LONGEST_LINE = 120, ELLIPSIS = 0x2026, FIRST_WIDE_CHARACTER = 0x1100 };

void gs_sheet_print(gs_sheet *sheet, const char *format, ...) {
    if (sheet->text.size > GS_LARGEST_SHEET) return;
    va_list values;
    va_start(values, format);
    if (!gs_buffer_print_v(&sheet->text, format, values)) sheet->out_of_memory = true;
    va_end(values);
}

int gs_sheet_escape(gs_sheet *sheet, const char *text, int most) {
    int width = 0;
    for (size_t length; *text && most >= 0; text += length) {
        uint32_t character = gs_decode(text, &length);
        if (most-- == 0) character = ELLIPSIS;
        else if (character == '\t') character = ' ';
        else if (!gs_is_printable(character)) character = GS_REPLACEMENT;
        char bytes[4];
        if (strchr("<>&\"", *text)) gs_sheet_print(sheet, "&#%u;", character);
        else gs_sheet_print(sheet, "%.*s", (int)gs_encode(character, bytes), bytes);
        width += character < FIRST_WIDE_CHARACTER ? 6 : 11;
    }
    return width;
}

void gs_sheet_line(gs_sheet *sheet, const char *text, int font_size, const char *css_class) {
    gs_sheet_print(sheet, "<text x=\"%d\" y=\"%d\" font-size=\"%d\" class=\"%s\">", GS_MARGIN,
                   sheet->bottom + font_size, font_size, css_class);
    gs_sheet_widen(sheet, GS_MARGIN + gs_sheet_escape(sheet, text, LONGEST_LINE) * font_size / 10);
    gs_sheet_print(sheet, "</text>\n");
    sheet->bottom += font_size * 3 / 2;
}
