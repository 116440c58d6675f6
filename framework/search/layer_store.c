#include "search/layer_store.h"

gs_history gs_history_for(const gs_model *model, gs_budget *budget) {
    return (gs_history){.states = gs_buffer_in(budget),
                        .layers = gs_buffer_in(budget),
                        .words = model->words,
                        .packed = model->space.state_bits <= 32};
}

void gs_history_free(gs_history *history) {
    gs_buffer_free(&history->states);
    gs_buffer_free(&history->layers);
}

bool gs_history_begin(gs_history *history, uint64_t cost) {
    gs_layer layer = {.cost = cost, .first = history->count};
    return gs_buffer_append(&history->layers, &layer, sizeof layer);
}

bool gs_history_add(gs_history *history, const gs_word *states, size_t count) {
    if (history->packed) {
        uint32_t *room = gs_buffer_room(&history->states, count * sizeof *room);
        if (!room) return false;
        for (size_t i = 0; i < count; i++) room[i] = (uint32_t)states[i];
        history->states.size += count * sizeof *room;
    } else if (!gs_buffer_append(&history->states, states, count * history->words * sizeof *states))
        return false;
    history->count += count;
    ((gs_layer *)history->layers.data)[GS_COUNT(history->layers, gs_layer) - 1].count += count;
    return true;
}
