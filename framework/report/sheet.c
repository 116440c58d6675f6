#include "report/sheet.h"

#include "text/characters.h"

enum { LONGEST_LINE = 120, FIRST_WIDE_CHARACTER = 0x1100 };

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
        bool is_wide = character >= FIRST_WIDE_CHARACTER;
        if (most-- == 0) gs_sheet_print(sheet, "\u2026");
        else if (character == '\t') gs_sheet_print(sheet, " ");
        else if (!gs_is_printable(character)) gs_sheet_print(sheet, GS_REPLACEMENT);
        else if (strchr("<>&\"", *text)) gs_sheet_print(sheet, "&#%u;", character);
        else gs_sheet_print(sheet, "%.*s", (int)length, text);
        width += is_wide || most < 0 ? 11 : 6;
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
