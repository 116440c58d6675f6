#include "model/gates.h"

bool gs_gates_make(gs_gates *gates, const gs_model *model, gs_budget *budget) {
    gs_buffer empty = gs_buffer_in(budget);
    *gates =
        (gs_gates){.model = model, .arena.budget = budget, .waiting = empty, .released = empty};
    gates->is_open = gs_arena_alloc(&gates->arena, model->space.gate_count, sizeof *gates->is_open);
    gates->last = gs_arena_alloc(&gates->arena, model->space.gate_count, sizeof *gates->last);
    return gates->is_open && gates->last;
}

void gs_gates_free(gs_gates *gates) {
    gs_arena_free(&gates->arena);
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
    size_t *last = gates->last;
    const bool *are_open = gates->is_open;
    for (uint64_t gate_count = gates->model->space.gate_count; step < end && *step < gate_count;
         step += 1 + words) {
        bool is_open = are_open[*step];
        waiting[waiting_end] = last[*step];
        last[*step] = waiting_end + 1;
        gs_state_copy(waiting + waiting_end + 1, step + 1, words);
        gs_state_copy(released + released_end, step + 1, words);
        waiting_end += (1 + words) * !is_open;
        released_end += words * is_open;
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
    if (gates->is_open[gate]) return;
    gates->is_open[gate] = true;
    gates->open_count++;
    const gs_word *waiting = gates->waiting.data;
    for (size_t at = gates->last[gate]; at; at = waiting[at - 1])
        if (!gs_buffer_append(&gates->released, waiting + at,
                              gates->model->words * sizeof(gs_word)))
            gates->out_of_memory = true;
}
