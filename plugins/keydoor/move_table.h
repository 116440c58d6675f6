/* Where a state is just a cell and a few counters, and the rules do not ask where the player is,
 * the interpreter runs once for each value of the counters, each step and each symbol. The search
 * then only looks its results up. */
#ifndef KEYDOOR_MOVE_TABLE_H
#define KEYDOOR_MOVE_TABLE_H

#include "game.h"

/* What a step does for one value of the counters. */
typedef struct {
    size_t offset;    /* from cell to cell */
    int down, across; /* the same, to check a long step against the edges */
    /* These are by the symbol of the cell that is entered. */
    uint16_t after[KD_CHARACTERS]; /* 1 + the counters' bits, or 0 if the step is forbidden */
    uint32_t cost[KD_CHARACTERS];
} kd_table_row;

struct kd_move_table {
    size_t steps;  /* rows for each value of the counters */
    bool is_plain; /* Every step costs 1, and stays within the grid's border. */
    kd_table_row rows[];
};

/* Sets game->table if the rules allow one, and it is worth making. Returns false on failure. */
bool kd_make_move_table(gs_host *host, kd_game *game);

void kd_emit_from_any_table(const kd_game *game, gs_word state, gs_sink *out);

static inline void kd_emit_rows(const kd_game *game, gs_word state, size_t steps, gs_sink *out) {
    const unsigned char *tiles = (const unsigned char *)game->level.grid.tiles;
    unsigned bits = game->flag_count;
    size_t cell = state >> bits;
    const kd_table_row *rows = game->table->rows + (state ^ cell << bits) * steps;
#pragma GCC unroll 4
    for (size_t step = 0; step < steps; step++) {
        size_t next = cell + rows[step].offset;
        gs_word after = rows[step].after[tiles[next]];
        gs_emit_if(out, after != 0, (next << bits) + after - 1);
    }
}

/* Most puzzles have four steps, and a loop of a known length is unrolled. */
static inline void kd_emit_from_plain_table(const kd_game *game, gs_word state, gs_sink *out) {
    if (game->table->steps == 4) kd_emit_rows(game, state, 4, out);
    else kd_emit_rows(game, state, game->table->steps, out);
}

#endif
