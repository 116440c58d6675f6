/* Draws a level's board, its pieces, and how play changes it. */
#ifndef KEYDOOR_BOARD_H
#define KEYDOOR_BOARD_H

#include "game.h"

void kd_draw_board(const void *instance, gs_canvas *canvas);
void kd_draw_state(const void *instance, const gs_word *state, gs_canvas *canvas);

/* Draws each tile that looks different after a step. */
void kd_draw_changes(const kd_game *game, const gs_word *from, const gs_word *to,
                     gs_canvas *canvas);

#endif
