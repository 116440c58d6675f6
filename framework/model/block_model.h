/* A block model presents a plugin's blocks as a model whose states are two words: a block's number
 * and some of its lanes. So the expander, the layer store and the cursor serve blocks unchanged. */
#ifndef GS_MODEL_BLOCK_MODEL_H
#define GS_MODEL_BLOCK_MODEL_H

#include "base/monitor.h"
#include "model/model.h"

#include <gridsearch/blocks.h>

struct gs_block_model {
    gs_model model; /* Its instance is the plugin's tables, once they are built. */
    gs_plugin plugin;
    const gs_blocks *blocks;
    uint64_t count;

    /* Builds the tables, unless that has been done. Returns whether the work may go on. */
    bool (*build)(gs_block_model *self, gs_monitor *monitor);
};

/* Sets up everything but `build`. The block model must not be moved afterwards. */
static inline void gs_block_model_init(gs_block_model *self, const gs_model *states,
                                       uint64_t count) {
    self->blocks = states->plugin->blocks;
    self->count = count;
    self->plugin = (gs_plugin){.expand_loop = self->blocks->expand_loop,
                               .accept_loop = self->blocks->accept_loop,
                               .name = states->plugin->name,
                               .starts = self->blocks->starts};
    self->model = (gs_model){.plugin = &self->plugin,
                             .space = {.state_bits = 128,
                                       .gate_count = states->space.gate_count,
                                       .scratch_size = states->space.scratch_size},
                             .words = 2};
}

/* Returns the block and the lane of one state. */
static inline gs_block gs_block_of(const gs_block_model *self, const gs_word *state) {
    uint64_t place = self->blocks->place_of(self->model.instance, state);
    return (gs_block){place / 64, UINT64_C(1) << place % 64};
}

/* Gives the state in the first of a block's lanes. */
static inline void gs_state_in(const gs_block_model *self, gs_block block, gs_word *state) {
    self->blocks->state_at(self->model.instance, block.number * 64 + gs_first_lane(block.lanes),
                           state);
}

/* Returns the number of lanes that are set in all of these blocks together. */
uint64_t gs_count_states(const gs_block *blocks, size_t count);

/* Stops the monitor because a block's number is out of range. */
static inline void gs_block_fault(gs_monitor *monitor) {
    gs_monitor_fault(monitor, "a block's number is not below the count of blocks");
}

#endif
