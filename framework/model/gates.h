/* A gated step leads to a state that waits at its gate until the gate opens. The state is not
 * marked as visited while it waits. Gates never shut. */
#ifndef GS_MODEL_GATES_H
#define GS_MODEL_GATES_H

#include "base/arena.h"
#include "base/buffer.h"
#include "model/model.h"

typedef struct {
    const gs_model *model;
    gs_arena arena;
    bool *is_open;
    uint64_t open_count;
    size_t *last; /* by shut gate: where its last waiting state begins, in words, or 0 */
    gs_buffer
        waiting; /* Each entry links to the one before it at its gate, and then has a state. */
    gs_buffer released; /* states that have passed their gate, for the search to visit and remove */
    bool out_of_memory; /* A state was lost, so the search must stop. */
} gs_gates;

/* Returns false if out of memory. Free the gates even after a failure. */
bool gs_gates_make(gs_gates *gates, const gs_model *model, gs_budget *budget);
void gs_gates_free(gs_gates *gates);

/* Queues steps, each of which is a gate's number followed by a state. Returns `end`, or the first
 * step whose gate does not exist. */
const gs_word *gs_gates_queue(gs_gates *gates, const gs_word *steps, const gs_word *end);
void gs_gates_open(gs_gates *gates, uint64_t gate);

#endif
