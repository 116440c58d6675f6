/* Every layer visited, in order, kept only for routes and soft-locks. A state's position in it is
 * its number. States of up to 32 bits are stored in as many. */
#ifndef GS_SEARCH_LAYER_STORE_H
#define GS_SEARCH_LAYER_STORE_H

#include "base/buffer.h"
#include "model/model.h"

typedef struct {
    uint64_t cost;
    size_t first, count;
} gs_layer;

typedef struct {
    gs_buffer states;
    gs_buffer layers; /* of gs_layer */
    size_t count, words;
    bool packed;
} gs_history;

gs_history gs_history_for(const gs_model *model, gs_budget *budget);
void gs_history_free(gs_history *history);

/* These begin a layer, and add to it. False if out of memory. */
bool gs_history_begin(gs_history *history, uint64_t cost);
bool gs_history_add(gs_history *history, const gs_word *states, size_t count);

static inline const gs_layer *gs_history_layer(const gs_history *history, size_t index) {
    return (const gs_layer *)history->layers.data + index;
}

/* Returns states, unpacked into `room` if need be: a word for each is enough. */
static inline const gs_word *gs_history_read(const gs_history *history, size_t first, size_t count,
                                             gs_word *room) {
    if (!history->packed) return (const gs_word *)history->states.data + first * history->words;
    const uint32_t *packed = (const uint32_t *)history->states.data + first;
    for (size_t i = 0; i < count; i++) room[i] = packed[i];
    return room;
}

#endif
