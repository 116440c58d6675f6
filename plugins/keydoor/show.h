/* Prints states, and finds the moves behind a step in order to print or draw them. */
#ifndef KEYDOOR_SHOW_H
#define KEYDOOR_SHOW_H

#include "game.h"

/* Returns the bytes of scratch memory that kd_move_text needs to print a macro move. */
size_t kd_text_scratch_size(const kd_game *game);

void kd_move_text(const void *instance, const gs_word *from, const gs_word *to, uint64_t cost,
                  gs_text *out);
void kd_state_text(const void *instance, const gs_word *state, gs_text *out);
void kd_draw_step(const void *instance, const gs_word *from, const gs_word *to, uint64_t cost,
                  gs_canvas *canvas);

#endif
