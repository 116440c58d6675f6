/* What a plugin's `generate` callback draws on. Its manual is gridsearch-generate(3).
 *
 * The callback prints one case, and takes every decision from the host, which records them. The
 * host shrinks or hardens a case by changing that record and calling again, so a plugin needs no
 * shrinker. */
#ifndef GRIDSEARCH_GENERATE_H
#define GRIDSEARCH_GENERATE_H

#include <gridsearch/plugin.h>

#define GS_ANY_NUMBER UINT64_MAX

enum {
    GS_TILES_START = 1, /* Play begins on these. Without such a rule, it begins at the edge. */
    GS_TILES_SERIAL = 2 /* The first few are there once each, and no others are. */
};

/* A board has from `least` to `most` of these tiles, all together. */
typedef struct gs_tile_rule {
    const char *tiles;
    uint64_t least, most, flags;
} gs_tile_rule;

enum { GS_BOARD_SQUARE = 1, GS_BOARD_WALLED = 2 /* Its whole edge is wall. */ };

/* A bound that is 0, or a text that is NULL, is left to the host. */
typedef struct gs_board_plan {
    size_t size; /* sizeof(gs_board_plan) */
    uint64_t least_rows, most_rows, least_columns, most_columns, flags;
    const char *floors, *walls; /* There must be a floor. The first one is the plainest tile. */
    const char *keys, *doors;   /* The nth key opens the nth door. */
    const gs_tile_rule *rules;  /* for any other tiles, and to limit those above */
    size_t rule_count;
} gs_board_plan;

/* The tiles are row by row, with nothing between the rows. They last until the callback returns. */
typedef struct gs_board {
    size_t rows, columns;
    const char *tiles;
} gs_board;

struct gs_choices {
    size_t size;
    uint64_t case_number, case_count; /* of the input that is being printed; the first is 1 */
    void (*allow_cases)(gs_choices *choices, uint64_t least, uint64_t most);
    int64_t (*number)(gs_choices *choices, int64_t least, int64_t most);
    bool (*chance)(gs_choices *choices, unsigned percent);
    gs_board (*board)(gs_choices *choices, const gs_board_plan *plan);
};

/* Says how many cases an input may have. Without this call, it has one. */
static inline void gs_allow_cases(gs_choices *choices, uint64_t least, uint64_t most) {
    choices->allow_cases(choices, least, most);
}

/* Returns a number in a range. It shrinks towards `least`. */
static inline int64_t gs_choose(gs_choices *choices, int64_t least, int64_t most) {
    return choices->number(choices, least, most);
}

/* Returns true so many times in a hundred. It shrinks towards false. */
static inline bool gs_choose_chance(gs_choices *choices, unsigned percent) {
    return choices->chance(choices, percent);
}

/* Returns a board that follows a plan. A case may have one. */
static inline gs_board gs_choose_board(gs_choices *choices, const gs_board_plan *plan) {
    return choices->board(choices, plan);
}

/* Prints a board, with a line for each row. */
static inline void gs_print_board(gs_text *out, gs_board board) {
    for (size_t row = 0; row < board.rows; row++)
        gs_print(out, "%.*s\n", (int)board.columns, board.tiles + row * board.columns);
}

#endif
