#include "report/sheet.h"

#include "text/characters.h"

#include <errno.h>

enum { MOST_IN_MEMORY = 1000000, LONGEST_LINE = 120, FIRST_WIDE_CHARACTER = 0x1100 };

void gs_sheet_free(gs_sheet *sheet) {
    gs_buffer_free(&sheet->text);
    if (sheet->spilled) fclose(sheet->spilled);
    sheet->spilled = NULL;
}

static void spill(gs_sheet *sheet) {
    if (!sheet->spilled) sheet->spilled = tmpfile();
    if (!sheet->spilled || !fwrite(sheet->text.data, sheet->text.size, 1, sheet->spilled) ||
        fflush(sheet->spilled) != 0)
        sheet->failure = errno;
    sheet->spilled_size += sheet->text.size;
    sheet->text.size = 0;
}

bool gs_sheet_write(const gs_sheet *sheet, FILE *stream) {
    if (sheet->spilled) {
        char bytes[BUFSIZ];
        rewind(sheet->spilled);
        for (size_t size; (size = fread(bytes, 1, sizeof bytes, sheet->spilled));)
            fwrite(bytes, 1, size, stream);
        if (ferror(sheet->spilled)) return false;
    }
    return !sheet->text.size || fwrite(sheet->text.data, sheet->text.size, 1, stream);
}

void gs_sheet_print(gs_sheet *sheet, const char *format, ...) {
    if (gs_sheet_size(sheet) > sheet->largest || sheet->failure) return;
    va_list values;
    va_start(values, format);
    if (!gs_buffer_print_v(&sheet->text, format, values)) sheet->failure = ENOMEM;
    va_end(values);
    if (sheet->text.size > MOST_IN_MEMORY) spill(sheet);
}

int gs_sheet_escape(gs_sheet *sheet, const char *text, int most) {
    int width = 0;
    for (size_t length; *text && most >= 0; text += length) {
        uint32_t character = gs_decode(text, &length);
        bool is_wide = character >= FIRST_WIDE_CHARACTER;
        if (most-- == 0) gs_sheet_print(sheet, "\u2026");
        else if (character == '\t') gs_sheet_print(sheet, " ");
        else if (!gs_is_printable(character)) gs_sheet_print(sheet, GS_REPLACEMENT);
        else if (strchr("<>&\"'", *text)) gs_sheet_print(sheet, "&#%u;", character);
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
