/* The host's end of a gs_text, through which a plugin describes moves and states. */
#ifndef GS_MODEL_STATE_TEXT_H
#define GS_MODEL_STATE_TEXT_H

#include "base/buffer.h"
#include "model/model.h"

/* A printer appends what a plugin prints to a buffer. */
typedef struct {
    gs_text text;
    gs_buffer *buffer;
    size_t scratch_size;
    bool complete; /* This becomes false if memory runs out. */
} gs_printer;

gs_printer gs_printer_open(gs_buffer *buffer, const gs_model *model);

/* Returns false if anything was lost for lack of memory. */
bool gs_printer_close(gs_printer *printer);

/* Appends a state in hexadecimal. If `ask` is set, the plugin's `state_text` comes first, provided
 * that it has one. Returns false if out of memory. */
bool gs_print_state(gs_buffer *text, const gs_model *model, const gs_word *state, bool ask);

/* Appends the plugin's `state_text` or, if it has none, the state in hexadecimal. */
bool gs_name_state(gs_buffer *text, const gs_model *model, const gs_word *state);

#endif
