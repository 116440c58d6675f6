/* The gridsearch plugin ABI, which is all that a puzzle needs. Its manual is gridsearch-plugin(3).
 *
 * A plugin reads a case into an *instance*. It then tells the host which *states* the case starts
 * in, and which states follow from each one. The host does the searching. A plugin links to no
 * library: every function here is inline, and calls the host through the pointers it is given.
 *
 * Names that begin with gs_ or GS_ are reserved for these headers. Later releases only add to this
 * file: new fields are appended, and a field left at zero keeps the old behaviour. A struct that
 * may grow either begins with its size or is reached through a struct that does. */
#ifndef GRIDSEARCH_PLUGIN_H
#define GRIDSEARCH_PLUGIN_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GS_ABI_VERSION 1

/* For `needs`: the plugin calls a service that release 1.1 added. */
#define GS_NEEDS_1_1 UINT64_C(1)

#define GS_PRINTF(text, first) __attribute__((format(printf, text, first)))

/* ---- States ---------------------------------------------------------------------------------- */

/* A state is an array of words, lowest bits first. Bits beyond its declared width are zero. */
typedef uint64_t gs_word;

#define GS_MAX_STATE_BITS 65536

/* lower_bound returns this for a state from which no goal can be reached. */
#define GS_UNREACHABLE UINT64_MAX

/* Set index_count to this if the states could be numbered, but not in 64 bits. The host then does
 * not call `rank`. */
#define GS_TOO_MANY UINT64_MAX

/* Describes the states of a case. It starts as zeros, and configure, read or prepare fills it in.
 * Its size never changes (new fields are taken from `reserved`), so it may be assigned as a
 * whole. */
typedef struct gs_space {
    uint64_t state_bits;   /* required: the width, from 1 to GS_MAX_STATE_BITS */
    uint64_t index_count;  /* every rank (or state, without rank) is below this; 0: no bitset */
    uint64_t gate_count;   /* gates are numbered from 0 */
    uint64_t scratch_size; /* bytes of scratch memory for each thread, zeroed once */
    uint64_t flags;        /* the flags below; the upper 32 bits are hints a host may ignore */
    uint64_t reserved[11];
} gs_space;

enum {
    GS_REVERSIBLE = 1, /* every step costs 1, and one step undoes it */
    GS_WEIGHTED = 2,   /* steps may cost something other than 1 */
    GS_UNSOLVABLE = 4  /* no goal can be reached, so no search is needed */
};

/* These flags are hints. GS_REDUCIBLE says that expand_reduced serves this case.
 * GS_KEEPS_SOFTLOCKS adds that its steps lead into a soft-lock wherever those of the puzzle do.
 * GS_WEAK_BOUND says that lower_bound is not worth calling in this case.
 * GS_NOT_A_GRID says that the cells of the picture are just numbered places, such as rooms.
 * GS_FORWARD_ONLY says that `goals` does not serve this case. */
#define GS_REDUCIBLE (UINT64_C(1) << 32)
#define GS_KEEPS_SOFTLOCKS (UINT64_C(1) << 33)
#define GS_WEAK_BOUND (UINT64_C(1) << 34)
#define GS_NOT_A_GRID (UINT64_C(1) << 35)
#define GS_FORWARD_ONLY (UINT64_C(1) << 36)

/* Returns the number of bits needed to hold every number below count, and at least 1. */
static inline unsigned gs_bits_for(uint64_t count) {
    return count <= 2 ? 1U : 64U - (unsigned)__builtin_clzll(count - 1);
}

static inline bool gs_bit(const gs_word *state, size_t bit) {
    return (state[bit / 64] >> bit % 64 & 1) != 0;
}

static inline void gs_flip_bit(gs_word *state, size_t bit) {
    state[bit / 64] ^= (gs_word)1 << bit % 64;
}

/* Returns the field of `bits` bits (1 to 64) that starts at bit `first`. It may span two words. */
static inline uint64_t gs_field(const gs_word *state, size_t first, unsigned bits) {
    uint64_t value = state[first / 64] >> first % 64;
    if (first % 64 + bits > 64) value |= state[first / 64 + 1] << 1 << (63 - first % 64);
    return value & UINT64_MAX >> (64 - bits);
}

/* Stores a value in such a field. The value must fit. */
static inline void gs_set_field(gs_word *state, size_t first, unsigned bits, uint64_t value) {
    uint64_t change = gs_field(state, first, bits) ^ value;
    state[first / 64] ^= change << first % 64;
    if (first % 64 + bits > 64) state[first / 64 + 1] ^= change >> 1 >> (63 - first % 64);
}

/* ---- Emitting states: for starts and expand. Nothing here can fail. -------------------------- */

typedef struct gs_outlet gs_outlet;
struct gs_outlet {
    size_t size;
    gs_word *(*flush)(gs_outlet *outlet, gs_word *filled_to);
    void (*weighted)(gs_outlet *outlet, const gs_word *state, uint64_t cost);
    gs_word *(*flush_gated)(gs_outlet *outlet, gs_word *filled_to);
    void (*open_gate)(gs_outlet *outlet, uint64_t gate);
};

/* The host's buffer of emitted states. It is copied into registers, so later releases add fields to
 * the outlet instead. A plugin may use `scratch` and read `words`; the other fields are for the
 * functions below. */
typedef struct gs_sink {
    void *scratch;
    size_t words;
    gs_word *next, *end;
    gs_word *next_gated, *end_gated; /* each a gate, and then a state */
    gs_outlet *outlet;
} gs_sink;

/* Returns a draft: a buffer in which to build a state. It holds a copy of `from`, or zeros if
 * `from` is NULL, and is valid until the next gs_draft or gs_emit call. A draft that is not emitted
 * is discarded. */
static inline gs_word *gs_draft(gs_sink *out, const gs_word *from) {
    for (size_t i = 0; i < out->words; i++) out->next[i] = from ? from[i] : 0;
    return out->next;
}

static inline void gs_sink_advance(gs_sink *out, bool keep) {
    out->next += out->words * keep;
    if (__builtin_expect(out->next == out->end, 0))
        out->next = out->outlet->flush(out->outlet, out->next);
}

/* Emits a step to a one-word state if `legal` is true. It has no branch, so it is faster than an
 * `if` around gs_emit. */
static inline void gs_emit_if(gs_sink *out, bool legal, gs_word state) {
    gs_draft(out, NULL)[0] = state;
    gs_sink_advance(out, legal);
}

/* Emits a step to a state that fits in one word. */
static inline void gs_emit(gs_sink *out, gs_word state) { gs_emit_if(out, true, state); }

/* Emits a step to a state of any width, such as a draft. */
static inline void gs_emit_state(gs_sink *out, const gs_word *state) {
    if (state != out->next) gs_draft(out, state);
    gs_sink_advance(out, true);
}

/* Emits a step that costs 0 or more. Only expand may call it, and any cost other than 1 requires
 * GS_WEIGHTED. */
static inline void gs_emit_weighted(gs_sink *out, const gs_word *state, uint64_t cost) {
    if (cost == 1) gs_emit_state(out, state);
    else out->outlet->weighted(out->outlet, gs_draft(out, state), cost);
}

/* Emits a step through a gate if `legal` is true. The search takes the step once the gate is open,
 * whether the gate opens before or after this call. */
static inline void gs_emit_gated_if(gs_sink *out, bool legal, const gs_word *state, uint64_t gate) {
    out->next_gated[0] = gate;
    for (size_t i = 0; i < out->words; i++) out->next_gated[1 + i] = state[i];
    out->next_gated += (1 + out->words) * legal;
    if (__builtin_expect(out->next_gated == out->end_gated, 0))
        out->next_gated = out->outlet->flush_gated(out->outlet, out->next_gated);
}

/* Opens a gate for the rest of the search. */
static inline void gs_open_gate(gs_sink *out, uint64_t gate) {
    out->outlet->open_gate(out->outlet, gate);
}

/* ---- Options --------------------------------------------------------------------------------- */

enum {
    GS_OPTION_TEXT,   /* any text */
    GS_OPTION_NUMBER, /* a whole number, 0 or more */
    GS_OPTION_CHOICE, /* one of `choices`; its number is its position, from 0 */
    GS_OPTION_CHOICES /* any of `choices`; its number has a bit set for each one chosen */
};

typedef struct gs_option {
    const char *name;     /* "section.key", or "family.*.key"; in lower case */
    uint64_t type;        /* one of the GS_OPTION_ constants above */
    const char *choices;  /* words separated by spaces */
    const char *fallback; /* the default, as a user would write it */
    const char *help;
} gs_option;

typedef struct gs_value {
    const char *text;
    uint64_t number;
    uint64_t given; /* 1 if the user set it, 0 for the default */
} gs_value;

/* ---- The host's services: for configure, read and prepare ------------------------------------ */

/* A line of input, without its line end or trailing blanks. The text is UTF-8 unless the file is in
 * another 8-bit encoding, and no-break spaces have been replaced by spaces. It ends in a NUL,
 * contains no other NUL, and is valid until the next line is read. */
typedef struct gs_line {
    const char *text;
    size_t length;
    uint64_t number; /* from 1 */
} gs_line;

/* What a model is prepared for. A plugin may give the smallest model that is exact for it. */
typedef enum gs_purpose {
    GS_FOR_LEAST_COST,
    GS_FOR_ANY_SOLUTION,
    GS_FOR_SOFTLOCKS, /* the cheapest way into a state from which no goal can be reached */
    GS_FOR_EVERY_STATE
} gs_purpose;

struct gs_grid; /* see grid.h */
typedef struct gs_host gs_host;

/* When a service fails, it has already told the host why. The callback only has to return false,
 * and the host then ends the case or the run. */
struct gs_host {
    size_t size;
    gs_space *space;
    uint64_t case_number; /* from 1 in each file */
    void *file;           /* file_size bytes, zeroed for each file and kept between its cases */
    uint64_t every_state; /* for prepare: if 1, prune nothing and take no shortcut */

    void *(*alloc)(gs_host *host, size_t count, size_t size);
    void (*release)(gs_host *host, void *block);
    bool (*stopped)(gs_host *host);
    bool (*next_case)(gs_host *host);
    void (*name_case)(gs_host *host, uint64_t line, const char *title);
    bool (*read_line)(gs_host *host, gs_line *line);
    void (*unread_line)(gs_host *host);
    size_t (*parse_numbers)(gs_host *host, uint64_t *values, size_t least, size_t most,
                            const char *expected);
    bool (*read_grid)(gs_host *host, struct gs_grid *grid, const char *tiles, uint64_t flags);
    bool (*new_grid)(gs_host *host, struct gs_grid *grid, char fill);
    void (*reject)(gs_host *host, size_t offset, const char *expected);
    void (*fail_at)(gs_host *host, uint64_t line, uint64_t column, const char *format,
                    va_list values);
    const gs_value *(*option)(gs_host *host, const char *name);
    void (*fail_option)(gs_host *host, const char *name, size_t offset, const char *format,
                        va_list values);

    /* Release 1.1 added the rest. */
    void (*match_tiles)(gs_host *host, const struct gs_grid *grid, const char *tiles,
                        uint64_t *plane, size_t across);
    void (*mark_input)(gs_host *host);
    void (*rewind_input)(gs_host *host);
    bool (*input_is_ready)(gs_host *host);
    bool (*input_is_converted)(gs_host *host);
    uint64_t (*number_column)(gs_host *host, size_t index);
    void (*note)(gs_host *host, const char *format, va_list values);
    const char *(*given_option)(gs_host *host, size_t index);
    size_t (*spelling_distance)(const char *a, const char *b);
    uint64_t purpose;
    bool (*has_room)(gs_host *host, uint64_t bytes);
    uint64_t is_strict;
    void (*forbid_blank_lines)(gs_host *host);
};

/* Returns zeroed memory, or NULL on failure. The host frees it at the end of the case, or at the
 * end of the run if configure allocated it. */
static inline void *gs_alloc(gs_host *host, size_t count, size_t size) {
    return host->alloc(host, count, size);
}

/* Reports that memory has run out somewhere else, such as in a library. Returns false. */
static inline bool gs_out_of_memory(gs_host *host) {
    return gs_alloc(host, SIZE_MAX, SIZE_MAX) != NULL;
}

/* Frees a block early; NULL is ignored. The block must have been allocated during the same call of
 * the callback. */
static inline void gs_free(gs_host *host, void *block) { host->release(host, block); }

/* Returns true if a limit or a failure has ended the case. A slow prepare should call it
 * regularly. */
static inline bool gs_stopped(gs_host *host) { return host->stopped(host); }

/* Skips blank lines and `;` comments, and records that the case begins on the next line. The last
 * comment becomes the case's title. Returns false at the end of the file. */
static inline bool gs_next_case(gs_host *host) { return host->next_case(host); }

/* Sets the case's first line and its title, which may be NULL. Use it for a format that has its own
 * kind of title. */
static inline void gs_name_case(gs_host *host, uint64_t line, const char *title) {
    host->name_case(host, line, title);
}

/* Reads the next line, even if it is blank. Returns false at the end of the file or on failure. */
static inline bool gs_read_line(gs_host *host, gs_line *line) {
    return host->read_line(host, line);
}

/* Puts back the line last read, so that this case or the next can read it again. */
static inline void gs_unread_line(gs_host *host) { host->unread_line(host); }

/* Parses the line last read as between `least` (1 or more) and `most` whole numbers. Returns how
 * many it found, or 0 on failure. `expected` describes them in the error message, as in "ROWS
 * COLUMNS". */
static inline size_t gs_parse_numbers(gs_host *host, uint64_t *values, size_t least, size_t most,
                                      const char *expected) {
    return host->parse_numbers(host, values, least, most, expected);
}

/* Reports the character at a byte offset in the line last read as an error: "unexpected 'x';
 * expected EXPECTED". If the last read met the end of the file, it reports that instead. Returns
 * false. */
static inline bool gs_reject(gs_host *host, size_t offset, const char *expected) {
    host->reject(host, offset, expected);
    return false;
}

/* Reads the next line, which must be exactly `count` whole numbers. */
static inline bool gs_read_numbers(gs_host *host, uint64_t *values, size_t count,
                                   const char *expected) {
    gs_line line;
    if (!gs_read_line(host, &line)) return gs_reject(host, 0, expected);
    return gs_parse_numbers(host, values, count, count, expected) != 0;
}

/* Reports an input error at a line and column, both counted from 1, and returns false. Line 0 means
 * the line last read. */
GS_PRINTF(4, 5)
static inline bool gs_fail(gs_host *host, uint64_t line, uint64_t column, const char *format, ...) {
    va_list values;
    va_start(values, format);
    host->fail_at(host, line, column, format, values);
    va_end(values);
    return false;
}

/* Returns the value of a declared option. It is never NULL, and is valid for the whole run. */
static inline const gs_value *gs_option_value(gs_host *host, const char *name) {
    return host->option(host, name);
}

/* Reports an error in an option, at a byte offset in its value. Returns false. */
GS_PRINTF(4, 5)
static inline bool gs_fail_option(gs_host *host, const char *name, size_t offset,
                                  const char *format, ...) {
    va_list values;
    va_start(values, format);
    host->fail_option(host, name, offset, format, values);
    va_end(values);
    return false;
}

/* ---- Services that release 1.1 added. A plugin that calls one sets GS_NEEDS_1_1. --------------
 */

/* Returns the column of a number, counted from 0, on the line that gs_parse_numbers last parsed. */
static inline uint64_t gs_number_column(gs_host *host, size_t index) {
    return host->number_column(host, index);
}

/* These look ahead. After gs_rewind_input, the lines that were read since gs_mark_input are read
 * again. The host keeps them in memory until then, so look only a bounded way ahead. */
static inline void gs_mark_input(gs_host *host) { host->mark_input(host); }
static inline void gs_rewind_input(gs_host *host) { host->rewind_input(host); }

/* Returns false if the input is a pipe or a terminal that has had nothing more for a moment.
 * Whoever writes to it may then be waiting for the answer. */
static inline bool gs_input_is_ready(gs_host *host) { return host->input_is_ready(host); }

/* Returns whether the host has converted the input to UTF-8, whatever encoding it may declare. */
static inline bool gs_input_is_converted(gs_host *host) { return host->input_is_converted(host); }

/* Attaches a remark to the case that is being read, such as another way to read it. */
GS_PRINTF(2, 3) static inline void gs_note(gs_host *host, const char *format, ...) {
    va_list values;
    va_start(values, format);
    host->note(host, format, values);
    va_end(values);
}

/* Returns the name of an option that the user set, counted from 0, or NULL after the last. This is
 * how a plugin finds the members of a family, such as "tile.*.cost". The name lasts for the run. */
static inline const char *gs_given_option(gs_host *host, size_t index) {
    return host->given_option(host, index);
}

/* Returns the edit distance between two names, so that a message can suggest the nearest. */
static inline size_t gs_spelling_distance(gs_host *host, const char *a, const char *b) {
    return host->spelling_distance(a, b);
}

/* Returns whether read must refuse whatever the problem's statement does not allow. The host itself
 * refuses untidy text. This also works on a host of release 1.0. */
static inline bool gs_is_strict(const gs_host *host) {
    return host->size > offsetof(gs_host, is_strict) && host->is_strict;
}

/* Says that this format has no blank lines, which matters only if the host is strict. To read a
 * grid of a known size says so too. */
static inline void gs_forbid_blank_lines(gs_host *host) { host->forbid_blank_lines(host); }

/* For prepare: returns what the model is for. This also works on a host of release 1.0. */
static inline gs_purpose gs_purpose_of(const gs_host *host) {
    if (host->size > offsetof(gs_host, purpose)) return (gs_purpose)host->purpose;
    return host->every_state ? GS_FOR_EVERY_STATE : GS_FOR_LEAST_COST;
}

/* Returns whether so many more bytes would be within the memory limit. Ask before building a table
 * that the plugin can do without, because a gs_alloc that fails ends the case. */
static inline bool gs_has_room(gs_host *host, uint64_t bytes) {
    return host->has_room(host, bytes);
}

/* ---- Callbacks for skip_case ----------------------------------------------------------------- */

/* This is for a format with a case on each line. */
static inline bool gs_skip_nothing(gs_host *host, const void *instance) {
    (void)host, (void)instance;
    return true;
}

/* This is for cases that end at a blank line or a comment. */
static inline bool gs_skip_to_blank_line(gs_host *host, const void *instance) {
    (void)instance;
    for (gs_line line; gs_read_line(host, &line);)
        if (!line.length || line.text[0] == ';') {
            gs_unread_line(host);
            break;
        }
    return true;
}

/* ---- Text: for move_text and state_text ------------------------------------------------------ */

typedef struct gs_text gs_text;
struct gs_text {
    size_t size;
    void *scratch;
    void (*print)(gs_text *text, const char *format, va_list values);
};

/* Appends to the text, with printf's formats. Separate moves with spaces. */
GS_PRINTF(2, 3) static inline void gs_print(gs_text *text, const char *format, ...) {
    va_list values;
    va_start(values, format);
    text->print(text, format, values);
    va_end(values);
}

/* ---- Pictures: for draw_board, draw_state and draw_step -------------------------------------- */

typedef enum gs_shape {
    GS_FLOOR,
    GS_WALL,
    GS_OUTSIDE,
    GS_START,
    GS_EXIT,
    GS_TARGET,
    GS_KEY,
    GS_DOOR,
    GS_SMALL_KEY,
    GS_SMALL_DOOR,
    GS_ITEM,
    GS_ONE_WAY_UP,
    GS_ONE_WAY_DOWN,
    GS_ONE_WAY_LEFT,
    GS_ONE_WAY_RIGHT,
    GS_TELEPORT,
    GS_SWITCH,
    GS_SWITCH_OPEN,
    GS_SWITCH_SHUT,
    GS_PLAYER,  /* from draw_state, in the order of the players' numbers */
    GS_BOX,     /* from draw_state: anything else that moves */
    GS_TERRAIN, /* ground of some kind, such as water or mud, in its group's colour */
    GS_OPEN_DOOR,
    GS_OPEN_SMALL_DOOR
} gs_shape;

/* A group that stands for a colour of its own, such as GS_COLOUR(0x2f7d32). */
#define GS_COLOUR(rgb) (UINT32_C(1) << 31 | (uint32_t)(rgb))

typedef enum gs_move_kind { GS_WALK, GS_PUSH } gs_move_kind;

typedef struct gs_canvas gs_canvas;
struct gs_canvas {
    size_t size;
    bool (*begin)(gs_canvas *canvas, size_t rows, size_t columns);
    void (*put)(gs_canvas *canvas, size_t row, size_t column, uint32_t shape, uint32_t group,
                const char *label);

    /* Only draw_step may use these. */
    void *scratch;
    void (*move)(gs_canvas *canvas, size_t player, size_t row, size_t column, uint32_t kind);
    void (*pick_up)(gs_canvas *canvas, size_t row, size_t column);

    /* Only draw_board may use these. */
    void (*name)(gs_canvas *canvas, uint32_t shape, uint32_t group, const char *label,
                 const char *name);
    void (*place)(gs_canvas *canvas, size_t column, int32_t x, int32_t y, const char *caption);
    void (*link)(gs_canvas *canvas, size_t from, size_t to, bool is_one_way);
};

/* Starts a board that is all floor. draw_board must call it first. If it returns false, the host
 * cannot draw this board and ignores the drawing calls that follow. */
static inline bool gs_draw_begin(gs_canvas *canvas, size_t rows, size_t columns) {
    return canvas->begin(canvas, rows, columns);
}

/* Puts a shape on a cell; rows and columns count from 0. Give a key and its doors the same group,
 * so that they get the same colour. The label is NULL or up to three characters, and is copied.
 * In draw_step, this changes the board from the move last drawn on. */
static inline void gs_draw(gs_canvas *canvas, size_t row, size_t column, gs_shape shape,
                           uint32_t group, const char *label) {
    canvas->put(canvas, row, column, (uint32_t)shape, group, label);
}

/* For draw_step: says that the next move takes a player, counted from 0, to a cell. */
static inline void gs_draw_move(gs_canvas *canvas, size_t player, size_t row, size_t column,
                                gs_move_kind kind) {
    canvas->move(canvas, player, row, column, (uint32_t)kind);
}

/* For draw_step: says that the move last drawn picks up what lies on a cell. */
static inline void gs_draw_pick_up(gs_canvas *canvas, size_t row, size_t column) {
    canvas->pick_up(canvas, row, column);
}

/* The rest are for draw_board, and need GS_NEEDS_1_1. */

/* Adds a shape to the legend under a name of its own, such as "water". */
static inline void gs_draw_name(gs_canvas *canvas, gs_shape shape, uint32_t group,
                                const char *label, const char *name) {
    canvas->name(canvas, (uint32_t)shape, group, label, name);
}

/* These draw a graph, as a board of one row whose cells are put anywhere. A shape is 40 units wide.
 * The caption, which may be NULL, is written under it. */
static inline void gs_draw_place(gs_canvas *canvas, size_t column, int32_t x, int32_t y,
                                 const char *caption) {
    canvas->place(canvas, column, x, y, caption);
}

static inline void gs_draw_link(gs_canvas *canvas, size_t from, size_t to, bool is_one_way) {
    canvas->link(canvas, from, to, is_one_way);
}

/* ---- The descriptor -------------------------------------------------------------------------- */

typedef struct gs_blocks gs_blocks;       /* see blocks.h */
typedef struct gs_explainer gs_explainer; /* see explain.h */
typedef struct gs_choices gs_choices;     /* see generate.h */

typedef struct gs_plugin {
    /* GS_PLUGIN fills in these six fields. Each loop runs a callback over many states; a host also
     * works without the loops. */
    uint32_t size;
    uint32_t abi_version;
    size_t option_size;
    void (*expand_loop)(const void *instance, const gs_word *states, size_t count, gs_sink *out);
    size_t (*accept_loop)(const void *instance, const gs_word *states, size_t count, size_t words);
    void (*rank_loop)(const void *instance, const gs_word *states, size_t count, size_t words,
                      uint64_t *ranks);

    uint64_t needs;      /* features that a host must have: 0 or GS_NEEDS_1_1 */
    const char *name;    /* required */
    const char *summary; /* one line, shown by --list */
    const char *input;   /* the input format, for --describe */
    const char *example; /* an input, for --example */
    const gs_option *options;
    size_t option_count;
    size_t instance_size; /* size of the plugin's struct; the host allocates it and may copy it */
    size_t file_size;     /* see gs_host.file */

    /* Checks the options, once, before any input is read. Every case's instance begins as a copy of
     * this one. */
    bool (*configure)(gs_host *host, void *instance);
    /* Required. Parses one case. Returns false at the end of the file or after a failure. */
    bool (*read)(gs_host *host, void *instance);
    /* Does the expensive set-up. It may run more than once for a case, each time on a fresh copy of
     * the instance and the space, so it must not write to memory that read allocated. */
    bool (*prepare)(gs_host *host, void *instance);

    /* The callbacks below run on many threads at once. They must give the same result for the same
     * arguments, and may write only to their scratch memory and their output. */

    /* Required. Emits the start states. */
    void (*starts)(const void *instance, gs_sink *out);
    /* Required. Emits the states one step away. */
    void (*expand)(const void *instance, const gs_word *state, gs_sink *out);
    /* Tests for a goal. The answer is the least cost of reaching a state that it accepts. */
    bool (*is_goal)(const void *instance, const gs_word *state);
    /* Replaces is_goal. The answer is then the number of reachable states that it accepts. */
    bool (*counts)(const void *instance, const gs_word *state);
    /* Returns a number below index_count that no other reachable state has. The host does not
     * always use it. */
    uint64_t (*rank)(const void *instance, const gs_word *state);
    /* Returns a lower bound on the cost of reaching a goal. It must be 0 at a goal, and a step must
     * not lower it by more than the step's cost. */
    uint64_t (*lower_bound)(const void *instance, const gs_word *state, void *scratch);
    /* Prints the move, or moves, of a step that expand emitted. */
    void (*move_text)(const void *instance, const gs_word *from, const gs_word *to, uint64_t cost,
                      gs_text *out);
    /* Prints a state on one line, for --check-plugin. */
    void (*state_text)(const void *instance, const gs_word *state, gs_text *out);
    /* Draws the parts of the board that never move. */
    void (*draw_board)(const void *instance, gs_canvas *canvas);
    /* Draws the players and boxes of a state. */
    void (*draw_state)(const void *instance, const gs_word *state, gs_canvas *canvas);

    /* Release 1.1 added the rest. An earlier host ignores them. */

    /* Draws a step that expand emitted: each of the moves that move_text prints, in order, and
     * after each move what it picks up. */
    void (*draw_step)(const void *instance, const gs_word *from, const gs_word *to, uint64_t cost,
                      gs_canvas *canvas);
    /* Callbacks that expand 64 states at a time. See blocks.h. */
    const gs_blocks *blocks;
    /* Runs after read has failed, and skips the rest of that case. The line last read has been put
     * back, unless it is the case's first. Returns false if the next case cannot be found. With
     * this callback, --keep-going goes on in the same file, and the memory limit applies to read
     * too. */
    bool (*skip_case)(gs_host *host, const void *instance);
    /* Releases whatever the plugin has kept in gs_host.file, such as a parser. */
    void (*end_file)(void *file);
    /* Prints the line that stands for an answer, if it is not just the cost or -1. Returns false
     * after a failure. */
    bool (*answer_text)(gs_host *host, const void *instance, bool is_solved, uint64_t cost,
                        gs_text *out);
    /* Emits some of a state's steps: enough that a goal can be reached by such steps from every
     * state from which it can be reached at all. The host calls it only under GS_REDUCIBLE. */
    void (*expand_reduced)(const void *instance, const gs_word *state, gs_sink *out);
    /* Callbacks that put an answer into words. See explain.h. */
    const gs_explainer *explainer;
    /* Prints a random case, for --generate and --stress. The instance is as configure left it.
     * Returns false after a failure. See generate.h. */
    bool (*generate)(gs_host *host, const void *instance, gs_choices *choices, gs_text *out);
    /* These let the host search from both ends. The first emits every state that is_goal accepts.
     * The second emits the states that are one step before a state, each with that step's cost;
     * under GS_REVERSIBLE it is not needed. Both may leave out states that no start leads to. */
    void (*goals)(const void *instance, gs_sink *out);
    void (*predecessors)(const void *instance, const gs_word *state, gs_sink *out);
} gs_plugin;

/* GS_PLUGIN uses these loops. The descriptor is constant, so the compiler inlines its callbacks
 * into them: a plugin is written for one state at a time, but runs on a batch at a time. */
#define GS_LOOP static inline __attribute__((always_inline))

GS_LOOP void gs_expand_loop(void (*expand)(const void *, const gs_word *, gs_sink *),
                            const void *instance, const gs_word *states, size_t count,
                            gs_sink *out) {
    gs_sink sink = *out;
    if (sink.words == 1)
        for (size_t i = 0; i < count; i++) {
            sink.words = 1;
            expand(instance, states + i, &sink);
        }
    else
        for (size_t i = 0; i < count; i++) expand(instance, states + i * sink.words, &sink);
    out->next = sink.next;
    out->next_gated = sink.next_gated;
}

GS_LOOP size_t gs_accept_loop(bool (*accept)(const void *, const gs_word *), const void *instance,
                              const gs_word *states, size_t count, size_t words) {
    size_t accepted = 0;
    if (!accept) return 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) accepted += accept(instance, states + i * words);
    return accepted;
}

GS_LOOP void gs_rank_loop(uint64_t (*rank)(const void *, const gs_word *), const void *instance,
                          const gs_word *states, size_t count, size_t words, uint64_t *ranks) {
    for (size_t i = 0; rank && i < count; i++) ranks[i] = rank(instance, states + i * words);
}

#ifdef __cplusplus
#define GS_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define GS_EXPORT extern __attribute__((visibility("default")))
#endif

/* The one symbol that a plugin exports. */
GS_EXPORT const gs_plugin gridsearch_plugin;

/* Without this, a C++ compiler would warn about every field that is left out. */
#ifdef __cplusplus
#define GS_QUIET _Pragma("GCC diagnostic ignored \"-Wmissing-field-initializers\"")
#else
#define GS_QUIET
#endif

/* Defines that symbol, as in GS_PLUGIN(.name = "maze", .read = read_maze, ...). In C++ the fields
 * must be in the order of gs_plugin. */
#define GS_PLUGIN(...)                                                                             \
    GS_QUIET static const gs_plugin gs_self = {__VA_ARGS__};                                       \
    __attribute__((flatten)) static void gs_self_expand(const void *__restrict instance,           \
                                                        const gs_word *__restrict states,          \
                                                        size_t count, gs_sink *out) {              \
        gs_expand_loop(gs_self.expand, instance, states, count, out);                              \
    }                                                                                              \
    __attribute__((flatten)) static size_t gs_self_accept(                                         \
        const void *instance, const gs_word *states, size_t count, size_t words) {                 \
        return gs_accept_loop(gs_self.is_goal ? gs_self.is_goal : gs_self.counts, instance,        \
                              states, count, words);                                               \
    }                                                                                              \
    __attribute__((flatten)) static void gs_self_rank(const void *__restrict instance,             \
                                                      const gs_word *states, size_t count,         \
                                                      size_t words, uint64_t *ranks) {             \
        gs_rank_loop(gs_self.rank, instance, states, count, words, ranks);                         \
    }                                                                                              \
    const gs_plugin gridsearch_plugin = {.size = sizeof(gs_plugin),                                \
                                         .abi_version = GS_ABI_VERSION,                            \
                                         .option_size = sizeof(gs_option),                         \
                                         .expand_loop = gs_self_expand,                            \
                                         .accept_loop = gs_self_accept,                            \
                                         .rank_loop = gs_self_rank,                                \
                                         __VA_ARGS__}

#endif
