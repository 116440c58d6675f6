/* The move adapter stands in for draw_step in a plugin that has none. It works the drawing out from
 * the text of the moves, as gridsearch-plugin(3) promises, and assumes the usual rules: an item or
 * a small key is picked up on first entry, and so is the first key of each group. */
#ifndef GS_LIBRARY_MOVE_ADAPTER_H
#define GS_LIBRARY_MOVE_ADAPTER_H

#include "library/drawing.h"

/* Start one by setting the picture and the arena's budget. Free the arena afterwards. */
typedef struct {
    const gs_picture *picture;
    gs_arena arena;
    gs_word *taken; /* a bit for each group of keys, and then one for each cell */
} gs_move_adapter;

/* Draws one move. A move that it cannot understand cuts the drawing short. Returns false if out of
 * memory. */
bool gs_adapt_move(gs_move_adapter *adapter, const char *move, gs_recorder *recorder);

#endif
