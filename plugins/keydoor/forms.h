/* Finds the form of each tile's rules in a level, and plays by the simple forms. */
#ifndef KEYDOOR_FORMS_H
#define KEYDOOR_FORMS_H

#include "evaluate.h"

enum { KD_ALL_WAYS = 15 };

/* Returns whether a tile plays differently after its change. The counters must have their bits. */
bool kd_change_matters(const kd_game *game, const kd_tile_kind *kind);

/* If an expression depends only on a counter of one bit, gives that bit and the expression's values
 * for 0 and 1, and returns true. */
bool kd_depends_on_one_flag(const kd_game *game, const kd_expression *expression, uint32_t *flag,
                            int64_t values[2]);

/* Returns the counters and the changes that can turn a condition false by growing. */
kd_uses kd_harm_to(const kd_game *game, const kd_expression *condition);

/* Returns whether a condition on the state, once true, stays true on tiles of simple forms. */
bool kd_stays_true(const kd_game *game, const kd_expression *condition);

/* Sets game->is_simple, and the fields that the simple forms need. */
void kd_find_forms(kd_game *game);

/* ---- The rest is only for a game that is simple. */

/* Emits every single move. */
void kd_emit_simple_moves(const kd_game *game, const gs_word *state, gs_sink *out);

static inline kd_tile kd_tile_at(const kd_game *game, size_t cell) {
    uint8_t symbol = (uint8_t)game->level.grid.tiles[cell];
    return (kd_tile){game->form[symbol], symbol,
                     game->changes[symbol].count ? game->flag_at[cell] : game->flag[symbol]};
}

static inline bool kd_sets_flag(kd_form form) { return form == KD_SETS || form == KD_SETS_GUARDED; }

static inline bool kd_allows_direction(const kd_game *game, size_t cell, int direction) {
    return game->ways_in[(uint8_t)game->level.grid.tiles[cell]] >> direction & 1;
}

typedef enum { KD_BLOCKED, KD_NO_CHANGE, KD_CHANGE } kd_entry;

bool kd_guard_holds(const kd_game *game, const gs_word *state, int symbol);

/* Returns the effect of entering a tile, given that kd_allows_direction permits the move. KD_CHANGE
 * means that the move flips the tile's flag. */
static inline kd_entry kd_entry_effect(const kd_game *game, const gs_word *state, kd_tile tile) {
    switch (tile.form) {
    case KD_SETS: return gs_bit(state, tile.flag) ? KD_NO_CHANGE : KD_CHANGE;
    case KD_NEEDS:
    case KD_WHILE_SET: return gs_bit(state, tile.flag) ? KD_NO_CHANGE : KD_BLOCKED;
    case KD_WHILE_CLEAR: return gs_bit(state, tile.flag) ? KD_BLOCKED : KD_NO_CHANGE;
    case KD_TESTS: return kd_guard_holds(game, state, tile.symbol) ? KD_NO_CHANGE : KD_BLOCKED;
    case KD_FLIPS: return KD_CHANGE;
    case KD_SETS_GUARDED:
        if (gs_bit(state, tile.flag)) return KD_NO_CHANGE;
        return kd_guard_holds(game, state, tile.symbol) ? KD_CHANGE : KD_BLOCKED;
    default: return KD_NO_CHANGE;
    }
}

#endif
