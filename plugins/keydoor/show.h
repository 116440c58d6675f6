/* Moves and states in words, and levels in pictures: the plugin's callbacks of those names. */
#ifndef KEYDOOR_SHOW_H
#define KEYDOOR_SHOW_H

#include "rules.h"

/* The scratch memory that kd_move_text needs, with shortcuts. */
size_t kd_text_scratch_size(const kd_game *game);

void kd_move_text(const void *instance, const gs_word *from, const gs_word *to, uint64_t cost,
                  gs_text *out);
void kd_state_text(const void *instance, const gs_word *state, gs_text *out);
void kd_draw_board(const void *instance, gs_canvas *canvas);
void kd_draw_state(const void *instance, const gs_word *state, gs_canvas *canvas);

#endif
