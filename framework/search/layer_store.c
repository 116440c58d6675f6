#include "search/layer_store.h"

#include <stdlib.h>

gs_layer_store gs_layer_store_for(const gs_model *model, gs_budget *budget) {
    return (gs_layer_store){.states = gs_buffer_in(budget),
                            .layers = gs_buffer_in(budget),
                            .words = model->words,
                            .packed = model->space.state_bits <= 32};
}

void gs_layer_store_free(gs_layer_store *store) {
    gs_buffer_free(&store->states);
    gs_buffer_free(&store->layers);
}

bool gs_layer_store_begin(gs_layer_store *store, uint64_t cost) {
    if (store->forgets && store->layers.size && gs_layer_at(store, 0)->cost < cost)
        store->count = store->states.size = store->layers.size = 0;
    gs_layer layer = {.cost = cost, .first = store->count};
    return gs_buffer_append(&store->layers, &layer, sizeof layer);
}

bool gs_layer_store_add(gs_layer_store *store, const gs_word *states, size_t count) {
    if (store->packed) {
        uint32_t *room = gs_buffer_room(&store->states, count * sizeof *room);
        if (!room) return false;
        for (size_t i = 0; i < count; i++) room[i] = (uint32_t)states[i];
        store->states.size += count * sizeof *room;
    } else if (!gs_buffer_append(&store->states, states, count * store->words * sizeof *states))
        return false;
    store->count += count;
    ((gs_layer *)store->layers.data)[GS_COUNT(store->layers, gs_layer) - 1].count += count;
    return true;
}

static int compare_costs(const void *a, const void *b) {
    uint64_t first = ((const gs_layer *)a)->cost, second = ((const gs_layer *)b)->cost;
    return (first > second) - (first < second);
}

void gs_layer_store_sort(gs_layer_store *store) {
    if (store->layers.size)
        qsort(store->layers.data, gs_layer_count(store), sizeof(gs_layer), compare_costs);
}
