/* The rulebook is a config in the form that the rest of the plugin uses. It is made once, and is
 * the same for every level. */
#ifndef KEYDOOR_RULEBOOK_H
#define KEYDOOR_RULEBOOK_H

#include "../locks/parser.h"

/* These limit what a config defines itself. The legend adds up to one tile for each symbol, and one
 * counter for each key. */
enum {
    KD_MAX_TILES = 64,
    KD_MAX_COUNTERS = 32,
    KD_MAX_MOVES = 32,
    KD_MAX_STEPS = 512,
    KD_MAX_INPUTS = 32,
    KD_MAX_PARTS = 2 * KD_MAX_INPUTS + 4
};

/* No row can contain a newline, so the border is a wall whatever the config says. */
enum { KD_BORDER = '\n' };

/* Each part may be NULL. */
typedef struct {
    const kd_expression *needs, *cost;
    const kd_effect *does;
} kd_rule;

typedef struct kd_tile_kind {
    const char *name, *symbols; /* The name is NULL for a tile of the legend. */
    kd_rule entry, landing;     /* The second is for a crate that is pushed onto the tile. */
    const struct kd_tile_kind
        *becomes; /* once it is entered or, if it `fills`, once a crate sinks */
    const struct kd_tile_kind *sends_to;
    kd_place sends_place;
    const char *needs_text; /* as the config wrote it, or NULL */
    bool holds_crates, fills, slides, teleports, joins;
    gs_shape shape;
    uint32_t group; /* for pictures */
} kd_tile_kind;

/* This is how a symbol is spoken of, and shown. */
typedef struct {
    char noun[KD_NAME_SIZE + 16]; /* such as "blue door" or "door A" */
    bool is_proper;               /* The noun takes no article. */
    bool is_own;                  /* The config gave it. */
    uint32_t group;
    char partner; /* a legend's door's key, or 0 */
} kd_look;

typedef struct {
    char name[KD_NAME_SIZE];
    const kd_expression *start, *cap; /* Either may be NULL. */
} kd_counter;

/* The heading is 1 + a gs_direction. It stays 0 unless the config gives the player one. */
enum { KD_HEADING };

typedef struct {
    kd_rule rule;
    int64_t least_reach, most_reach;
} kd_move;

/* A step is one way to make a move. */
typedef struct {
    const kd_move *move;
    enum { KD_BY_OFFSET, KD_BY_HEADING, KD_TURN, KD_TELEPORT } kind;
    int down, across; /* for an offset */
    int quarters;     /* clockwise from the heading, for the next two kinds */
} kd_step;

/* A part of a case in the input. */
typedef struct {
    enum { KD_PART_NUMBER, KD_PART_GRID, KD_PART_LINE_END } kind;
    size_t input;
    bool is_side;
    const char *name;
    const kd_expression *least, *most; /* NULL if there are no bounds */
} kd_part;

typedef struct {
    kd_part parts[KD_MAX_PARTS];
    size_t part_count;
    size_t input_count;
    bool states_rows, states_columns;
    enum { KD_TO_THE_END, KD_ONE_CASE, KD_COUNTED, KD_UNTIL } cases;
    kd_part count;       /* for its bounds */
    const char *closing; /* the line that KD_UNTIL waits for */
    enum { KD_CHARACTER_CELLS, KD_SEPARATED_CELLS, KD_JSON_CELLS } cells;
    char number_symbol; /* stands for a number that is no symbol; 0 if there is none */
    const kd_expression *guarantee;

    bool has_size_header; /* rules.header */
} kd_layout;

/* A template is a list of pieces. Each is some text, and then perhaps a number. */
typedef struct kd_piece {
    const char *text;
    size_t length;
    const kd_expression *number;
    const struct kd_piece *next;
} kd_piece;

typedef struct {
    kd_names names;
    kd_tile_kind
        kinds[2 + KD_CHARACTERS + KD_MAX_TILES]; /* The first two are the wall and the floor. */
    size_t kind_count;
    const kd_tile_kind *kind_of[KD_CHARACTERS];
    kd_look looks[KD_CHARACTERS];
    const char *claimed_by[KD_CHARACTERS]; /* the option that named each symbol */
    char symbols[KD_CHARACTERS];           /* the border's, and then every other */
    kd_set start_symbols, crate_symbols, floor_symbols;

    kd_counter counters[KD_CHARACTERS];
    size_t counter_count;
    kd_move moves[KD_MAX_MOVES];
    kd_step steps[KD_MAX_STEPS];
    size_t move_count, step_count;
    bool only_walks; /* The moves are the default ones: to each side, and between teleports. */
    kd_rule push;

    const kd_expression *goal, *start[2], *exit[2];
    bool has_heading, has_any_heading;
    enum { KD_ONE, KD_ANY, KD_ALL, KD_SPLIT, KD_FIRST } starts;
    enum { KD_AUTO, KD_ALWAYS, KD_NEVER } reductions;

    kd_layout layout;
    const kd_piece *templates[2]; /* for an unsolved case, and a solved one */
} kd_rulebook;

enum { KD_WALL_KIND, KD_FLOOR_KIND };

extern const gs_option kd_options[];
enum { KD_OPTIONS = 61 };

/* Fills a zeroed rulebook from the options. Reports an error and returns false if they are invalid.
 */
bool kd_read_rulebook(gs_host *host, kd_rulebook *book);

#endif
