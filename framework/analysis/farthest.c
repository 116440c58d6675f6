#include "analysis/farthest.h"

#include "model/block_model.h"

#include <stdlib.h>

static int compare_states(const void *a, const void *b, void *words) {
    return gs_state_compare(a, b, *(size_t *)words);
}

static void keep_smallest(gs_buffer *states, size_t words, uint64_t most) {
    size_t size = words * sizeof(gs_word), count = states->size / size;
    if (count) qsort_r(states->data, count, size, compare_states, &words);
    if (count > most) states->size = most * size;
}

/* Returns false if out of memory. */
static bool add_batch(const gs_analysis *analysis, const gs_cursor *cursor, gs_buffer *states) {
    size_t size = gs_model_state_size(analysis->model);
    if (!analysis->result->store.holds_blocks)
        return gs_buffer_append(states, cursor->states, cursor->count * size);
    for (size_t i = 0; i < cursor->count; i++)
        for (gs_block block = ((const gs_block *)cursor->states)[i]; block.lanes;
             block.lanes &= block.lanes - 1) {
            gs_word *room = gs_buffer_room(states, size);
            if (!room) return false;
            gs_state_in(analysis->model->blocks, block, room);
            states->size += size;
        }
    return true;
}

void gs_find_farthest(const gs_analysis *analysis, uint64_t most, gs_buffer *states) {
    gs_cursor cursor;
    for (size_t layer = 0; layer < gs_layer_count(&analysis->result->store); layer++)
        for (gs_cursor_open(&cursor, analysis, layer); gs_cursor_next(&cursor);)
            if (gs_monitor_allocated(analysis->monitor, add_batch(analysis, &cursor, states)) &&
                states->size / gs_model_state_size(analysis->model) / 2 > most)
                keep_smallest(states, analysis->model->words, most);
    keep_smallest(states, analysis->model->words, most);
}
