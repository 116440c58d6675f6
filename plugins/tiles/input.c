/* Reads boards, in the notations that people use for them, and the options that describe them. */
#include "input.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define BLANKS " \t"
#define DIGITS "0123456789"

const gs_option board_options[BOARD_OPTIONS] = {
    {"tiles.goal", GS_OPTION_TEXT, NULL, "blank-first",
     "blank-first for 0 1 2 ..., blank-last for 1 2 ... 0, or the tiles in reading order."},
    {"tiles.shape", GS_OPTION_TEXT, NULL, "",
     "The shape of every board, such as 2x5. Without it, the input shows the shape."},
};

/* ---- Rows of tiles */

typedef struct {
    uint64_t tile, line, column;
} entry;

/* There is room for a board, and for the size or the number that may come before it. */
typedef struct {
    entry entries[MOST_CELLS + 2];
    unsigned count;
    bool is_plain; /* It has only numbers and blanks. */
} row;

static void add(row *self, uint64_t tile, uint64_t line, size_t offset) {
    self->entries[self->count++] = (entry){tile, line, offset + 1};
}

/* A hyphen that touches only the number after it is a minus sign. */
static size_t separator_length(const char *text) {
    size_t before = strspn(text, BLANKS), after = strspn(text + before + !!text[before], BLANKS);
    bool is_hyphen = text[before] == '-' && (!before || after) && text[before + 1 + after];
    return is_hyphen || text[before] == ',' || text[before] == '/' ? before + 1 + after : before;
}

/* Returns NULL, or else the place of the first thing that is not part of a row. */
static const char *scan(const char *text, uint64_t line, row *self) {
    *self = (row){.is_plain = !text[strspn(text, DIGITS BLANKS)]};
    for (const char *at = text + strspn(text, BLANKS); *at;) {
        size_t length = strspn(at, DIGITS "_"), digits = strspn(at, DIGITS);
        if (length == 9 && self->count <= 1) {
            self->is_plain = false;
            for (const char *c = at; c < at + length; c++)
                add(self, *c == '_' ? 0 : (uint64_t)(*c - '0'), line, (size_t)(c - text));
        } else {
            bool is_blank = length == 1 && !digits;
            if (self->count > MOST_CELLS || (!is_blank && (!digits || digits > 19))) return at;
            if (!is_blank && digits < length) return at + digits;
            add(self, is_blank ? 0 : strtoull(at, NULL, 10), line, (size_t)(at - text));
        }
        at += length;
        if (self->count == 1 && *at && strchr(".:)", *at) && at[1] == ' ') at++;
        at += separator_length(at);
    }
    return NULL;
}

/* Returns NULL if the entries are each of the tiles once, or else the first that is wrong. */
static const entry *pack(const entry *entries, unsigned count, gs_word *state) {
    *state = 0;
    for (unsigned cell = 0, seen = 0; cell < count; cell++) {
        if (entries[cell].tile >= count || seen >> entries[cell].tile & 1) return &entries[cell];
        seen |= 1U << entries[cell].tile;
        *state |= entries[cell].tile << 4 * cell;
    }
    return NULL;
}

#define WRONG_TILE(wrong, count)                                                                   \
    "tile %" PRIu64 " is %s; expected each of 0 to %u once", (wrong)->tile,                        \
        (wrong)->tile >= (count) ? "out of range" : "repeated", (count)-1

/* ---- The options */

static bool configure_goal(gs_host *host, board *self) {
    static const char name[] = "tiles.goal";
    const char *text = gs_option_value(host, name)->text;
    self->blank_is_last = strcasecmp(text, "blank-last") == 0;
    if (self->blank_is_last || strcasecmp(text, "blank-first") == 0) return true;
    row goal;
    const char *stop = scan(text, 0, &goal);
    if (stop || !goal.count || goal.count > MOST_CELLS)
        return gs_fail_option(host, name, stop ? (size_t)(stop - text) : 0,
                              "'%s' is not a goal; expected up to 16 tiles' numbers, or one "
                              "of: blank-first blank-last",
                              text);
    const entry *wrong = pack(goal.entries, goal.count, &self->goal);
    self->goal_cells = goal.count;
    return !wrong || gs_fail_option(host, name, wrong->column - 1, WRONG_TILE(wrong, goal.count));
}

static bool set_shape(board *self, uint64_t rows, uint64_t columns) {
    if (!rows || !columns || rows > MOST_CELLS || columns > MOST_CELLS / rows) return false;
    self->rows = (unsigned)rows;
    self->columns = (unsigned)columns;
    return true;
}

bool configure_board(gs_host *host, void *instance) {
    const char *shape = gs_option_value(host, "tiles.shape")->text;
    char *end;
    uint64_t rows = strtoull(shape, &end, 10), columns = rows;
    end += strspn(end, BLANKS);
    if (*end) columns = strtoull(end + (*end == 'x' || *end == 'X'), &end, 10);
    if (*shape && (*end || !set_shape(instance, rows, columns)))
        return gs_fail_option(host, "tiles.shape", 0,
                              "no such shape; expected ROWSxCOLUMNS, with at most 16 cells");
    return configure_goal(host, instance);
}

/* ---- Boards */

/* Puts back the line and returns false if it ends the board. */
static bool read_board_line(gs_host *host, gs_line *line) {
    if (!gs_read_line(host, line)) return false;
    if (line->length && line->text[strspn(line->text, BLANKS)] != ';') return true;
    gs_unread_line(host);
    return false;
}

/* The row is empty at the end of the board. Returns false on an error. */
static bool read_row(gs_host *host, row *next) {
    gs_line line;
    next->count = 0;
    if (!read_board_line(host, &line)) return !gs_stopped(host);
    const char *stop = scan(line.text, line.number, next);
    return !stop || gs_reject(host, (size_t)(stop - line.text), "a row of up to 16 tiles' numbers");
}

static void drop_first(row *self, unsigned count) {
    self->count -= count;
    memmove(self->entries, self->entries + count, self->count * sizeof *self->entries);
}

static bool append(gs_host *host, row *tiles, const row *next, unsigned columns, unsigned most) {
    if (next->count != columns)
        return gs_fail(host, next->entries->line, 1,
                       "this row's length is %u; expected %u, like the %s", next->count, columns,
                       tiles->count ? "first" : "shape");
    if (tiles->count + next->count > most)
        return gs_fail(host, 0, 1, "more than 16 cells; expected a blank line between boards");
    memcpy(tiles->entries + tiles->count, next->entries, next->count * sizeof *next->entries);
    tiles->count += next->count;
    return true;
}

/* Reads a board whose shape is known. `tiles` holds its first row, which may be the whole of it. */
static bool read_shaped(gs_host *host, const board *self, row *tiles) {
    unsigned cells = self->rows * self->columns;
    if (tiles->count == cells + 1) drop_first(tiles, 1);
    if (tiles->count == cells) return true;
    row next = *tiles;
    for (tiles->count = 0; next.count;) {
        if (!append(host, tiles, &next, self->columns, cells)) return false;
        if (tiles->count == cells) return true;
        if (!read_row(host, &next)) return false;
    }
    return gs_fail(host, 0, 1, "the board ends too soon; expected %u rows", self->rows);
}

/* Reads a board whose shape is that of its rows, or is given by a first line with its size. */
static bool read_rows(gs_host *host, board *self, row *tiles) {
    entry first = tiles->entries[0];
    unsigned columns = tiles->count;
    row next;
    if (!read_row(host, &next)) return false;
    if (columns <= 2 && next.count > columns &&
        set_shape(self, first.tile, tiles->entries[columns - 1].tile)) {
        *tiles = next;
        return read_shaped(host, self, tiles);
    }
    /* The size of a board with two columns looks like one of its rows, until they are counted. */
    bool may_be_size = columns == 2 && tiles->entries[1].tile == 2;
    while (next.count)
        if (!append(host, tiles, &next, columns, MOST_CELLS + 2U * may_be_size) ||
            !read_row(host, &next))
            return false;
    gs_word ignored;
    if (may_be_size && first.tile == tiles->count / 2 - 1 && tiles->count > 2 &&
        !pack(tiles->entries + 2, tiles->count - 2, &ignored))
        drop_first(tiles, 2);
    return (columns && set_shape(self, tiles->count / columns, columns)) ||
           gs_fail(host, first.line, 1, "more than 16 cells; expected a blank line between boards");
}

static bool is_in_order(const row *tiles) {
    for (uint64_t cell = 0, due = 1; cell < tiles->count; cell++)
        if (tiles->entries[cell].tile && tiles->entries[cell].tile != due++) return false;
    return true;
}

static bool stands_alone(gs_host *host, const board_file *file, const row *tiles) {
    gs_line line;
    if (file->last_line && file->last_line + 1 == tiles->entries->line) return false;
    if (!read_board_line(host, &line)) return true;
    gs_unread_line(host);
    return false;
}

/* A line of 9 or 16 tiles is a square, and may have its case's number first. A lone line that also
 * makes sense as a board of one row is read as that, with a note. */
static void shape_line(gs_host *host, board *self, board_file *file, row *tiles) {
    unsigned side = tiles->count < MOST_CELLS ? 3 : 4;
    bool has_number = tiles->count > side * side;
    gs_word state;
    bool may_be_row = tiles->is_plain && tiles->count <= MOST_CELLS && !self->goal_cells &&
                      !pack(tiles->entries, tiles->count, &state) &&
                      (has_number ? !file->is_numbered : is_in_order(tiles));
    if (may_be_row && stands_alone(host, file, tiles)) {
        set_shape(self, 1, tiles->count);
        if (has_number ? tiles->entries->tile == 9
                       : blank_of(state) != (self->blank_is_last ? tiles->count - 1 : 0))
            gs_note(host, "read as one row of %u cells; for the square, use -s tiles.shape=%ux%u",
                    tiles->count, side, side);
        return;
    }
    set_shape(self, side, side);
    drop_first(tiles, has_number);
    file->is_numbered = has_number;
}

static bool read_tiles(gs_host *host, board *self, row *tiles) {
    board_file *file = host->file;
    bool is_row = read_row(host, tiles);
    file->is_on_one_line =
        tiles->count >= 9 ||
        (tiles->count && tiles->count >= self->rows * self->columns && self->rows);
    if (!is_row) return false;
    if (!tiles->count) return gs_reject(host, 0, "a row of up to 16 tiles' numbers");
    if (self->rows) {
        const entry *size = tiles->entries;
        bool is_size = tiles->count <= 2 && tiles->count < self->columns &&
                       size->tile == self->rows && size[tiles->count - 1].tile == self->columns;
        return (!is_size || read_row(host, tiles)) && read_shaped(host, self, tiles);
    }
    bool is_ten = tiles->count == 10 && self->goal_cells != 10;
    if (tiles->count != 9 && !is_ten && tiles->count < MOST_CELLS)
        return read_rows(host, self, tiles);
    shape_line(host, self, file, tiles);
    return true;
}

bool read_board(gs_host *host, void *instance) {
    board *self = instance;
    row tiles = {0};
    if (!gs_next_case(host) || !read_tiles(host, self, &tiles)) return false;
    ((board_file *)host->file)->last_line = tiles.entries->line;
    self->cells = tiles.count;
    const entry *wrong = pack(tiles.entries, tiles.count, &self->start);
    if (wrong) return gs_fail(host, wrong->line, wrong->column, WRONG_TILE(wrong, tiles.count));
    if (self->goal_cells && self->goal_cells != self->cells)
        return gs_fail(host, tiles.entries->line, 1,
                       "this board has %u cells; expected %u, like tiles.goal", self->cells,
                       self->goal_cells);
    for (unsigned cell = 0; !self->goal_cells && cell < self->cells; cell++)
        self->goal |= (gs_word)((cell + self->blank_is_last) % self->cells) << 4 * cell;
    return true;
}

bool skip_board(gs_host *host, const void *instance) {
    const board *self = instance;
    return ((board_file *)host->file)->is_on_one_line || self->cells ||
           gs_skip_to_blank_line(host, instance);
}
