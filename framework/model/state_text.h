/* Asking a plugin for the text of moves and states. Each function appends a text to a buffer, and
 * returns false if out of memory. */
#ifndef GS_MODEL_STATE_TEXT_H
#define GS_MODEL_STATE_TEXT_H

#include "search/driver.h"

/* The moves of a path, with one space between them. */
bool gs_print_path(gs_buffer *text, const gs_model *model, const gs_path *path);

/* A state in hexadecimal, after the plugin's own words for it if `ask` is set and it has any. */
bool gs_print_state(gs_buffer *text, const gs_model *model, const gs_word *state, bool ask);

/* Steps through the moves of such a text: gives the next one's length, and 0 after the last. */
static inline size_t gs_next_move(const char **moves, size_t previous_length) {
    *moves += previous_length;
    *moves += **moves == ' ';
    return strcspn(*moves, " ");
}

#endif
