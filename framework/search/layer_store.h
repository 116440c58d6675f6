/* The layer store keeps every layer that a search visits, in order, for the analyses that follow
 * it. A state's position in the store serves as its number. States of up to 32 bits take four
 * bytes. */
#ifndef GS_SEARCH_LAYER_STORE_H
#define GS_SEARCH_LAYER_STORE_H

#include "base/buffer.h"
#include "model/model.h"

typedef struct {
    uint64_t cost;       /* of reaching each of its states */
    size_t first, count; /* positions in the store */
} gs_layer;

typedef struct {
    gs_buffer states;
    gs_buffer layers; /* of gs_layer */
    size_t count, words;
    bool packed;
    bool forgets;      /* A layer that costs more replaces those before it. */
    bool holds_blocks; /* Its states are those of the block model. */
} gs_layer_store;

gs_layer_store gs_layer_store_for(const gs_model *model, gs_budget *budget);
void gs_layer_store_free(gs_layer_store *store);

/* These begin a layer, and add states to it. They return false if out of memory. */
bool gs_layer_store_begin(gs_layer_store *store, uint64_t cost);
bool gs_layer_store_add(gs_layer_store *store, const gs_word *states, size_t count);

/* Orders the layers by cost. The states keep their positions. */
void gs_layer_store_sort(gs_layer_store *store);

static inline size_t gs_layer_count(const gs_layer_store *store) {
    return GS_COUNT(store->layers, gs_layer);
}

static inline const gs_layer *gs_layer_at(const gs_layer_store *store, size_t index) {
    return (const gs_layer *)store->layers.data + index;
}

/* Returns states by position. They may be unpacked into `room`, which needs a word for each. */
static inline const gs_word *gs_layer_store_read(const gs_layer_store *store, size_t first,
                                                 size_t count, gs_word *room) {
    if (!store->packed) return (const gs_word *)store->states.data + first * store->words;
    const uint32_t *packed = (const uint32_t *)store->states.data + first;
    for (size_t i = 0; i < count; i++) room[i] = packed[i];
    return room;
}

#endif
