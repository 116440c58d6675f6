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

static inline void kd_emit_from_table(const kd_game *game, gs_word state, gs_sink *out) {
    const kd_move_table *table = game->table;
    if (!table->is_plain) {
        kd_emit_from_any_table(game, state, out);
        return;
    }
    const char *tiles = game->level.grid.tiles;
    unsigned bits = game->flag_count;
    size_t cell = state >> bits, steps = table->steps;
    const kd_table_row *row = table->rows + (state ^ cell << bits) * steps;
    for (const kd_table_row *end = row + steps; row < end; row++) {
        size_t next = cell + row->offset;
        gs_word after = row->after[(int)tiles[next]];
        gs_emit_if(out, after != 0, (next << bits) + after - 1);
    }
}

#endif
