#include "sketch.h"

#include <string.h>

enum { MAX_NESTING = 32, MAX_MARKS = 2 * SK_SKETCH_MAX_CELLS /* a row's end is a mark too */ };

typedef struct {
    gs_host *host;
    sk_sketch *sketch;
    const gs_line *line;
    size_t offset;
} cursor;

static bool refuse_size(gs_host *host, size_t column) {
    return gs_fail(host, 0, column, "the board is too large; expected at most %d cells",
                   SK_SKETCH_MAX_CELLS);
}

/* `column` takes the blame if the board outgrows its limit. */
static bool make_room(const cursor *at, uint64_t more, size_t column) {
    sk_sketch *sketch = at->sketch;
    if (more > MAX_MARKS - sketch->count) return refuse_size(at->host, column);
    if (sketch->count + more <= sketch->room) return true;
    size_t room = 2 * sketch->room + more + 64;
    sk_mark *marks = gs_alloc(at->host, room, sizeof *marks);
    if (!marks) return false;
    if (sketch->count) memcpy(marks, sketch->marks, sketch->count * sizeof *marks);
    gs_free(at->host, sketch->marks);
    sketch->marks = marks;
    sketch->room = room;
    return true;
}

static bool append(const cursor *at, char tile) {
    if (!make_room(at, 1, at->offset + 1)) return false;
    at->sketch->marks[at->sketch->count++] =
        (sk_mark){.line = at->line->number, .column = (uint32_t)at->offset + 1, .tile = tile};
    return true;
}

/* Copies what is already expanded, so the work is bounded by the board and not by the counts. */
static bool repeat(const cursor *at, size_t first, uint64_t times, size_t column) {
    sk_sketch *sketch = at->sketch;
    uint64_t more = (sketch->count - first) * (times - 1);
    if (!make_room(at, more, column)) return false;
    for (size_t i = 0; i < more; i++) sketch->marks[sketch->count++] = sketch->marks[first + i];
    return true;
}

static bool read_count(cursor *at, uint64_t *times) {
    size_t column = at->offset + 1, digits = strspn(at->line->text + at->offset, SK_XSB_DIGITS);
    *times = digits ? 0 : 1;
    while (digits-- && *times <= SK_SKETCH_MAX_CELLS)
        *times = *times * 10 + (uint64_t)(at->line->text[at->offset++] - '0');
    if (*times >= 1 && *times <= SK_SKETCH_MAX_CELLS) return true;
    return gs_fail(at->host, 0, column, "a run length out of range; expected 1 to %d",
                   SK_SKETCH_MAX_CELLS);
}

static bool read_run(cursor *at, int depth);

static bool read_group(cursor *at, int depth) {
    size_t column = ++at->offset;
    if (depth == MAX_NESTING)
        return gs_fail(at->host, 0, column, "groups are nested too deep; expected at most %d",
                       MAX_NESTING);
    while (at->line->text[at->offset] != ')') {
        if (at->offset == at->line->length)
            return gs_fail(at->host, 0, column, "this '(' is not closed; expected ')' on its line");
        if (!read_run(at, depth + 1)) return false;
    }
    return true;
}

/* A tile, a row's end or a group, after its count if it has one. */
static bool read_run(cursor *at, int depth) {
    size_t column = at->offset + 1, first = at->sketch->count;
    uint64_t times;
    if (!read_count(at, &times)) return false;
    char tile = at->line->text[at->offset];
    if (!tile)
        return gs_fail(at->host, 0, column, "a run length ends the line; expected a tile after it");
    if (!strchr(SK_XSB_TILES "|(", tile))
        return gs_reject(at->host, at->offset, "a tile, one of # @ + $ * . - _ or space");
    if (strchr(SK_XSB_FLOORS, tile)) tile = ' ';
    if (!(tile == '(' ? read_group(at, depth) : append(at, tile))) return false;
    at->offset++;
    return repeat(at, first, times, column);
}

static bool measure_rows(gs_host *host, sk_sketch *sketch, size_t first) {
    size_t width = 0;
    for (const sk_mark *mark = sketch->marks + first; mark < sketch->marks + sketch->count;
         mark++) {
        if (width == 0) sketch->rows++;
        width = mark->tile == SK_ROW_END ? 0 : width + 1;
        if (width > sketch->columns) sketch->columns = width;
        if (sketch->rows * sketch->columns > SK_SKETCH_MAX_CELLS)
            return refuse_size(host, mark->column);
    }
    return true;
}

bool sk_sketch_add(gs_host *host, sk_sketch *sketch, const gs_line *line) {
    cursor at = {.host = host, .sketch = sketch, .line = line};
    size_t first = sketch->count;
    while (at.offset < line->length)
        if (!read_run(&at, 0)) return false;
    bool is_ended = sketch->count > first && sketch->marks[sketch->count - 1].tile == SK_ROW_END;
    return (is_ended || append(&at, SK_ROW_END)) && measure_rows(host, sketch, first);
}
