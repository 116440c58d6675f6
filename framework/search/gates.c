#include "search/gates.h"

struct gs_gate {
    gs_buffer waiting;
    bool is_open;
};

bool gs_gates_make(gs_gates *gates, const gs_model *model, gs_budget *budget) {
    *gates = (gs_gates){.model = model, .released = gs_buffer_in(budget)};
    if (model->space.gate_count > SIZE_MAX / 4 / sizeof(struct gs_gate)) return false;
    gates->gates = gs_budget_alloc(budget, model->space.gate_count * sizeof(struct gs_gate));
    for (uint64_t gate = 0; gates->gates && gate < model->space.gate_count; gate++)
        gates->gates[gate].waiting = gs_buffer_in(budget);
    return gates->gates != NULL;
}

void gs_gates_free(gs_gates *gates) {
    if (!gates->gates) return;
    uint64_t count = gates->model->space.gate_count;
    for (uint64_t gate = 0; gate < count; gate++) gs_buffer_free(&gates->gates[gate].waiting);
    gs_budget_free(gates->released.budget, gates->gates, count * sizeof(struct gs_gate));
    gs_buffer_free(&gates->released);
}

void gs_gates_queue(gs_gates *gates, const gs_word *state, uint64_t gate) {
    gs_buffer *queue = gates->gates[gate].is_open ? &gates->released : &gates->gates[gate].waiting;
    size_t words = gates->model->words;
    gs_word *room = gs_buffer_room(queue, words * sizeof *room);
    if (!room) {
        gates->out_of_memory = true;
        return;
    }
    gs_state_copy(room, state, words);
    queue->size += words * sizeof *room;
}

void gs_gates_open(gs_gates *gates, uint64_t gate) {
    struct gs_gate *opened = &gates->gates[gate];
    if (opened->is_open) return;
    opened->is_open = true;
    if (!gs_buffer_append(&gates->released, opened->waiting.data, opened->waiting.size))
        gates->out_of_memory = true;
    gs_buffer_free(&opened->waiting);
}
