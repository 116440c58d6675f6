#include "string_list.h"

#include <errno.h>
#include <jansson.h>

#define BLANKS " \t"

/* Jansson's memory is outside the memory limit, so the text and its strings are bounded. */
enum { MAX_BYTES = 4 << 20, MAX_MARKS = 100000 };

static const char *after(const char *text, const char *word) {
    if (strncmp(text, word, strlen(word)) == 0) text += strlen(word);
    return text + strspn(text, BLANKS);
}

static const char *after_label(const char *text) {
    return after(after(after(after(text, ""), "Input:"), "grid"), "=");
}

bool kd_list_follows(gs_host *host, const char *tiles) {
    /* With these among the tiles, a row could be taken for a string, a comment or a fence. */
    if (strpbrk(tiles, "\";`")) return false;
    gs_line line;
    gs_mark_input(host);
    bool follows = gs_next_case(host) && gs_read_line(host, &line) &&
                   *after_label(line.text) == '[' &&
                   (strchr(line.text, '"') || !strchr(tiles, '['));
    gs_rewind_input(host);
    return follows;
}

/* This hands Jansson one byte at a time, so that it reads no line beyond the end of the list. */
typedef struct {
    gs_host *host;
    gs_line line;
    size_t offset, bytes, marks;
    bool lacked_memory;
} list_source;

static bool is_too_large(const list_source *self) {
    return self->bytes > MAX_BYTES || self->marks > MAX_MARKS;
}

static size_t give_byte(void *buffer, size_t size, void *context) {
    (void)size;
    list_source *self = context;
    self->lacked_memory |= errno == ENOMEM;
    if (self->offset > self->line.length) {
        if (!gs_read_line(self->host, &self->line)) return 0;
        self->offset = 0;
    }
    char byte = self->line.text[self->offset++];
    self->bytes++;
    self->marks += byte && strchr("\",[{", byte);
    *(char *)buffer = (char)(byte ? byte : '\n');
    return !is_too_large(self);
}

static bool fill(gs_host *host, gs_grid *grid, const char *tiles, const json_t *list,
                 uint64_t line) {
    size_t rows = json_array_size(list), columns = 0;
    for (size_t row = 0; row < rows; row++) {
        const char *text = json_string_value(json_array_get(list, row));
        if (!text) return gs_fail(host, line, 1, "row %zu is not a string; expected one", row + 1);
        size_t length = strspn(text, tiles);
        if (text[length])
            return gs_fail(host, line, 1, "row %zu has no tile in column %zu; expected one of %s",
                           row + 1, length + 1, tiles);
        if (length > columns) columns = length;
    }
    if (!columns) return gs_fail(host, line, 1, "this list is empty; expected rows of tiles");
    if (!gs_grid_new(host, grid, rows, columns, *tiles)) return false;
    for (size_t row = 0; row < rows; row++) {
        const json_t *text = json_array_get(list, row);
        memcpy(grid->tiles + gs_grid_cell(grid, row, 0), json_string_value(text),
               json_string_length(text));
    }
    grid->line = line;
    return true;
}

bool kd_read_list(gs_host *host, gs_grid *grid, const char *tiles) {
    list_source source = {.host = host};
    if (!gs_next_case(host) || !gs_read_line(host, &source.line)) return false;
    uint64_t line = source.line.number;
    size_t label = source.offset = (size_t)(after_label(source.line.text) - source.line.text);
    json_error_t error;
    errno = 0;
    json_t *list = json_load_callback(give_byte, &source, JSON_DISABLE_EOF_CHECK, &error);
    if (!list && is_too_large(&source))
        return gs_fail(host, line, 1, "this list is too large; expected plain rows instead");
    /* When memory runs out, Jansson may blame the text or drop a character. Only errno tells. */
    if (source.lacked_memory || errno == ENOMEM) {
        json_decref(list);
        return gs_out_of_memory(host);
    }
    if (!list)
        return gs_fail(host, line + (uint64_t)error.line - 1,
                       (uint64_t)(error.column ? error.column : 1) + (error.line == 1 ? label : 0),
                       "bad JSON: %s", error.text);
    bool filled = fill(host, grid, tiles, list, line);
    json_decref(list);
    if (!filled || source.offset >= source.line.length) return filled;
    return gs_reject(host, source.offset + strspn(source.line.text + source.offset, BLANKS),
                     "the end of the line, after the list");
}

bool kd_skip_list(gs_host *host) {
    for (gs_line line; gs_read_line(host, &line);)
        if (!line.length || !strchr("\"],", *after(line.text, ""))) {
            gs_unread_line(host);
            break;
        }
    return true;
}
