/* The plugin's words for what is on a level, and for what happens on it. */
#ifndef KEYDOOR_WORDS_H
#define KEYDOOR_WORDS_H

#include "play.h"

#include <gridsearch/explain.h>

/* Prints a phrase such as "a crowbar" or "key a". */
void kd_print_thing(const kd_game *game, int symbol, gs_text *out);

/* Prints a phrase such as "2 crowbars". */
void kd_print_count(const kd_game *game, int symbol, uint64_t count, gs_text *out);

/* Prints a phrase such as "the blue door at 4,9". */
void kd_print_cell(const kd_game *game, size_t cell, gs_text *out);

static inline gs_text *kd_tell(const kd_game *game, size_t cell, gs_story *story) {
    return gs_tell(story, gs_grid_row(&game->level.grid, cell),
                   gs_grid_column(&game->level.grid, cell));
}

/* These are the callbacks of gs_explainer. */
void kd_cell_text(const void *instance, size_t row, size_t column, gs_text *out);
void kd_held_text(const void *instance, const gs_word *state, gs_text *out);
void kd_tell_events(const void *instance, const gs_word *from, const gs_word *to, gs_story *story);

/* Returns whether a tile is a thing that a player takes away. */
static inline bool kd_can_be_picked_up(const kd_tile_kind *kind) {
    return kind->shape == GS_KEY || kind->shape == GS_SMALL_KEY || kind->shape == GS_ITEM;
}

#endif
