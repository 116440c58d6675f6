/* The visited set and the frontier of a block search, in one structure. It has two forms, and
 * changes between them as the layers grow and shrink.
 *
 * The sparse form has a bit for each state, and lists the blocks of the current and the next layer.
 * The dense form has two bits for each state and no lists, as in Korf's two-bit breadth-first
 * search. It finds the current layer by sweeping through the blocks, which is faster and smaller
 * once a good share of them is in the layer. */
#ifndef GS_SEARCH_BLOCK_FRONTIER_H
#define GS_SEARCH_BLOCK_FRONTIER_H

#include "base/buffer.h"
#include "model/block_model.h"

enum { GS_BLOCK_BATCH = 256 };

typedef struct {
    gs_budget *budget;
    uint64_t count; /* of blocks */
    uint64_t *bits;
    size_t bits_size;
    uint8_t *marks;
    bool is_dense;
    size_t position; /* in the list or in the sweep of the current layer */
    size_t taken;    /* blocks of the current layer so far */

    gs_buffer lists[2], *current, *next; /* of gs_block, in the sparse form */
    unsigned phase; /* in the dense form: which of a block's two words is for the next layer */
    gs_block batch[GS_BLOCK_BATCH];
} gs_block_frontier;

/* Returns the bytes of the sparse form, without its lists. */
uint64_t gs_block_frontier_size(uint64_t count);

/* Returns false if out of memory. Close the frontier either way. */
bool gs_block_frontier_open(gs_block_frontier *frontier, uint64_t count, gs_budget *budget);
void gs_block_frontier_close(gs_block_frontier *frontier);

/* Adds those of the states that are new to the next layer. It may stop the monitor. */
void gs_block_frontier_insert(gs_block_frontier *frontier, const gs_block *blocks, size_t count,
                              gs_monitor *monitor);

/* Makes the next layer the current one. All of the current one must have been taken. */
void gs_block_frontier_advance(gs_block_frontier *frontier);

/* Gives the next batch of the current layer, and returns its size, which is 0 after the last. */
size_t gs_block_frontier_take(gs_block_frontier *frontier, const gs_block **blocks);

#endif
