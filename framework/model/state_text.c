#include "model/state_text.h"

#include <inttypes.h>

GS_PRINTF(2, 0) static void print(gs_text *text, const char *format, va_list values) {
    gs_printer *self = (gs_printer *)text;
    self->complete = self->complete && gs_buffer_print_v(self->buffer, format, values);
}

gs_printer gs_printer_open(gs_buffer *buffer, const gs_model *model) {
    void *scratch = gs_budget_alloc(buffer->budget, model->space.scratch_size);
    return (gs_printer){.text = {sizeof(gs_text), scratch, print},
                        .buffer = buffer,
                        .scratch_size = model->space.scratch_size,
                        .complete = scratch && gs_buffer_print(buffer, "%s", "")};
}

bool gs_printer_close(gs_printer *printer) {
    gs_budget_free(printer->buffer->budget, printer->text.scratch, printer->scratch_size);
    return printer->complete;
}

bool gs_print_state(gs_buffer *text, const gs_model *model, const gs_word *state, bool ask) {
    gs_printer printer = gs_printer_open(text, model);
    ask = ask && printer.complete && model->plugin->state_text;
    if (ask) model->plugin->state_text(model->instance, state, &printer.text);
    gs_print(&printer.text, "%s0x%" PRIx64, ask ? " (" : "", state[model->words - 1]);
    for (size_t word = model->words - 1; word-- > 0;)
        gs_print(&printer.text, "_%016" PRIx64, state[word]);
    if (ask) gs_print(&printer.text, ")");
    return gs_printer_close(&printer);
}

bool gs_name_state(gs_buffer *text, const gs_model *model, const gs_word *state) {
    if (!model->plugin->state_text) return gs_print_state(text, model, state, false);
    gs_printer printer = gs_printer_open(text, model);
    if (printer.complete) model->plugin->state_text(model->instance, state, &printer.text);
    return gs_printer_close(&printer);
}
