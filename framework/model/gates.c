#include "model/gates.h"

struct gs_gate {
    size_t last; /* where its last waiting state begins, in words; 0 if none. Stale once open. */
    bool is_open;
};

bool gs_gates_make(gs_gates *gates, const gs_model *model, gs_budget *budget) {
    gs_buffer empty = gs_buffer_in(budget);
    *gates = (gs_gates){.model = model, .waiting = empty, .released = empty};
    if (model->space.gate_count > SIZE_MAX / 4 / sizeof(struct gs_gate)) return false;
    gates->gates = gs_budget_alloc(budget, model->space.gate_count * sizeof(struct gs_gate));
    return gates->gates != NULL;
}

void gs_gates_free(gs_gates *gates) {
    if (!gates->gates) return;
    gs_budget_free(gates->released.budget, gates->gates,
                   gates->model->space.gate_count * sizeof(struct gs_gate));
    gs_buffer_free(&gates->waiting);
    gs_buffer_free(&gates->released);
}

/* Whether a gate is open cannot be predicted, so a state is written to both lists and kept in one.
 */
static inline __attribute__((always_inline)) const gs_word *
sort_steps(gs_gates *gates, const gs_word *step, const gs_word *end, size_t words) {
    gs_word *waiting = gates->waiting.data, *released = gates->released.data;
    size_t waiting_end = GS_COUNT(gates->waiting, gs_word);
    size_t released_end = GS_COUNT(gates->released, gs_word);
    struct gs_gate *all = gates->gates;
    for (uint64_t gate_count = gates->model->space.gate_count; step < end && *step < gate_count;
         step += 1 + words) {
        struct gs_gate *gate = &all[*step];
        waiting[waiting_end] = gate->last;
        gate->last = waiting_end + 1;
        gs_state_copy(waiting + waiting_end + 1, step + 1, words);
        gs_state_copy(released + released_end, step + 1, words);
        waiting_end += (1 + words) * !gate->is_open;
        released_end += words * gate->is_open;
    }
    gates->waiting.size = waiting_end * sizeof(gs_word);
    gates->released.size = released_end * sizeof(gs_word);
    return step;
}

const gs_word *gs_gates_queue(gs_gates *gates, const gs_word *steps, const gs_word *end) {
    size_t words = gates->model->words, room = (size_t)(end - steps) * sizeof *steps;
    if (gs_buffer_room(&gates->waiting, room) && gs_buffer_room(&gates->released, room))
        return words == 1 ? sort_steps(gates, steps, end, 1) : sort_steps(gates, steps, end, words);
    gates->out_of_memory = true;
    return end;
}

void gs_gates_open(gs_gates *gates, uint64_t gate) {
    struct gs_gate *opened = &gates->gates[gate];
    if (opened->is_open) return;
    opened->is_open = true;
    const gs_word *waiting = gates->waiting.data;
    for (size_t at = opened->last; at; at = waiting[at - 1])
        if (!gs_buffer_append(&gates->released, waiting + at,
                              gates->model->words * sizeof(gs_word)))
            gates->out_of_memory = true;
}
