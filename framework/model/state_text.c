#include "model/state_text.h"

#include <inttypes.h>

typedef struct {
    gs_text text;
    gs_buffer *buffer;
    bool complete;
} printer;

GS_PRINTF(2, 0) static void print(gs_text *text, const char *format, va_list values) {
    printer *self = (printer *)text;
    self->complete = self->complete && gs_buffer_print_v(self->buffer, format, values);
}

static printer open_printer(gs_buffer *buffer, const gs_model *model) {
    void *scratch = gs_budget_alloc(buffer->budget, model->space.scratch_size);
    return (printer){
        {sizeof(gs_text), scratch, print}, buffer, scratch && gs_buffer_print(buffer, "%s", "")};
}

static bool close_printer(printer *self, const gs_model *model) {
    gs_budget_free(self->buffer->budget, self->text.scratch, model->space.scratch_size);
    return self->complete;
}

static void squeeze_blanks(gs_buffer *buffer) {
    char *text = buffer->data;
    size_t kept = 0;
    for (size_t at = 0; at < buffer->size; at++) {
        if ((unsigned char)text[at] > ' ') text[kept++] = text[at];
        else if (kept && text[kept - 1] != ' ') text[kept++] = ' ';
    }
    buffer->size = kept - (kept && text[kept - 1] == ' ');
    text[buffer->size] = '\0';
}

bool gs_print_path(gs_buffer *text, const gs_model *model, const gs_path *path) {
    printer self = open_printer(text, model);
    size_t words = model->words, stride = words + 1;
    for (size_t at = stride; self.complete && at < GS_COUNT(path->records, gs_word); at += stride) {
        const gs_word *to = (const gs_word *)path->records.data + at, *from = to - stride;
        model->plugin->move_text(model->instance, from, to, to[words] - from[words], &self.text);
        self.complete = self.complete && gs_buffer_append(text, " ", 1);
    }
    if (self.complete) squeeze_blanks(text);
    return close_printer(&self, model);
}

bool gs_print_state(gs_buffer *text, const gs_model *model, const gs_word *state, bool ask) {
    printer self = open_printer(text, model);
    ask = ask && self.complete && model->plugin->state_text;
    if (ask) model->plugin->state_text(model->instance, state, &self.text);
    gs_print(&self.text, "%s0x%" PRIx64, ask ? " (" : "", state[model->words - 1]);
    for (size_t word = model->words - 1; word-- > 0;)
        gs_print(&self.text, "_%016" PRIx64, state[word]);
    if (ask) gs_print(&self.text, ")");
    return close_printer(&self, model);
}
