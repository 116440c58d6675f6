#include "text/reader.h"

#include "text/units.h"

enum { BYTE_ORDER_MARK = 0xFEFF };

gs_reader gs_reader_of(gs_source source, gs_error *error) {
    return (gs_reader){.source = source,
                       .error = error,
                       .line.text = "",
                       .printable = gs_tile_set_printable(),
                       .text = gs_buffer_in(source.unconverted.budget)};
}

void gs_reader_close(gs_reader *reader) {
    gs_source_close(&reader->source);
    gs_buffer_free(&reader->text);
}

static bool read_more(gs_reader *reader) {
    gs_buffer *text = &reader->text;
    text->size -= reader->next;
    if (reader->next) memmove(text->data, (char *)text->data + reader->next, text->size);
    reader->next = 0;
    return gs_source_read(&reader->source, text, reader->error);
}

/* Gives the length of the line at `next`, and whether it is all plain ASCII. */
static bool find_line(gs_reader *reader, size_t *length, bool *plain) {
    for (*length = 0, *plain = true;;) {
        size_t size = reader->text.size - reader->next;
        const char *text = size ? (char *)reader->text.data + reader->next : "";
        if (reader->after_return && size) {
            reader->next += *text == '\n';
            reader->after_return = false;
            continue;
        }
        for (;; ++*length, *plain = false) {
            *length += gs_tile_span(&reader->printable, text + *length, size - *length);
            if (*length == size || text[*length] == '\n' || text[*length] == '\r' || !text[*length])
                break;
        }
        if (*length > GS_MAX_LINE)
            return gs_error_at(reader->error,
                               (gs_position){reader->source.name, reader->line.number, GS_MAX_LINE},
                               "this line is too long; expected at most %d bytes", GS_MAX_LINE);
        if (*length < size) return true;
        if (reader->source.ended) return size > 0;
        if (!read_more(reader)) return false;
    }
}

/* Drops a byte-order mark, which files that were joined have on later lines too, and turns no-break
 * spaces, that of Latin-1 as well, into spaces. Returns the new length. */
static size_t simplify(char *text) {
    size_t kept = 0;
    for (size_t at = 0, length; text[at]; at += length) {
        uint32_t character = gs_decode(text + at, &length);
        if (character == BYTE_ORDER_MARK && kept == 0) continue;
        if (character == 0xA0 || character == 0x2007 || character == 0x202F || text[at] == '\xA0') {
            text[kept++] = ' ';
            continue;
        }
        memmove(text + kept, text + at, length);
        kept += length;
    }
    text[kept] = '\0';
    return kept;
}

bool gs_reader_next(gs_reader *reader) {
    if (reader->at_end || reader->error->status != GS_OK) return false;
    if (reader->unread) {
        reader->unread = false;
        return true;
    }
    reader->line = (gs_line){"", 0, reader->line.number + 1};
    size_t length;
    bool plain;
    reader->at_end = !find_line(reader, &length, &plain);
    if (reader->at_end) return false;

    char *text = (char *)reader->text.data + reader->next;
    bool has_end = reader->next + length < reader->text.size, has_nul = has_end && !text[length];
    reader->next += length + has_end;
    reader->after_return = has_end && text[length] == '\r';
    text[length] = '\0';
    reader->line.text = text;
    if (has_nul)
        return gs_error_at(reader->error, gs_reader_position(reader, length),
                           "a NUL byte; expected UTF-8, or UTF-16 with a byte-order mark");

    if (!plain) length = simplify(text);
    while (length && (text[length - 1] == ' ' || text[length - 1] == '\t')) length--;
    reader->trailing_spaces = text[length] ? strspn(text + length, " ") : 0;
    text[length] = '\0';
    reader->line.length = length;
    if (!reader->has_text) reader->has_text = length && text[strspn(text, GS_BLANKS)] != ';';
    return true;
}

bool gs_reader_next_row(gs_reader *reader, const gs_tile_set *set, size_t length) {
    if (reader->unread || reader->text.size - reader->next <= length) return false;
    char *text = (char *)reader->text.data + reader->next;
    if (text[length] != '\n' || gs_tile_span(set, text, length) != length) return false;
    text[length] = '\0';
    reader->next += length + 1;
    reader->after_return = false;
    reader->trailing_spaces = 0;
    reader->line = (gs_line){text, length, reader->line.number + 1};
    return true;
}

gs_position gs_reader_position(const gs_reader *reader, size_t offset) {
    return (gs_position){reader->source.name, reader->line.number,
                         gs_column(reader->line.text, offset)};
}

bool gs_reader_reject(gs_reader *reader, size_t offset, const char *expected) {
    if (offset > reader->line.length) offset = reader->line.length;
    gs_phrase found = gs_show_character(reader->line.text + offset);
    if (!reader->line.length)
        found = reader->at_end ? (gs_phrase){"end of file"} : (gs_phrase){"blank line"};
    return gs_error_at(reader->error, gs_reader_position(reader, offset),
                       "unexpected %s; expected %s", found.text, expected);
}

size_t gs_reader_numbers(gs_reader *reader, uint64_t *values, size_t least, size_t most,
                         const char *expected) {
    const char *text = reader->line.text, *at = text + strspn(text, GS_BLANKS);
    for (size_t count = 0;; count++) {
        if (!*at && count >= least) return count;
        size_t offset = (size_t)(at - text);
        uint64_t value;
        const char *end = gs_scan_number(at, &value);
        if (end == at) return gs_reader_reject(reader, offset, expected);
        if (!end || count == most)
            return gs_error_at(reader->error, gs_reader_position(reader, offset), "%s; expected %s",
                               end ? "one number too many" : "this number is too large", expected);
        values[count] = value;
        at = end + strspn(end, GS_BLANKS);
    }
}
