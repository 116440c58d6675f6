/* The host's end of a gs_sink: runs a plugin's `starts` and `expand`, and hands on what they emit
 * in batches. Each thread has its own. */
#ifndef GS_MODEL_EXPANDER_H
#define GS_MODEL_EXPANDER_H

#include "base/budget.h"
#include "model/gates.h"
#include "model/model.h"

/* Receives at most `batch_size` states, each reached at the same cost; a start's is given as 1. */
typedef void gs_consumer(void *context, const gs_word *states, size_t count, uint64_t cost);

typedef struct {
    gs_outlet outlet;
    gs_sink sink;
    const gs_model *model;
    gs_budget *budget;
    gs_word *batch;
    size_t batch_size; /* in states */
    gs_word *gated;    /* the gated steps, after the batch */
    bool starting;

    gs_consumer *take;
    void *context;
    gs_gates *gates;   /* NULL: every gate counts as open */
    const char *fault; /* how the plugin broke its contract, if it did */
} gs_expander;

/* False if out of memory. Close it either way. It must not be moved afterwards. */
bool gs_expander_open(gs_expander *expander, const gs_model *model, gs_budget *budget,
                      gs_consumer *take, void *context);
void gs_expander_close(gs_expander *expander);

/* Hands on all the start states. */
void gs_expander_start(gs_expander *expander);

/* Expands states. Some of their successors may be held back until `drain`. */
void gs_expander_expand(gs_expander *expander, const gs_word *states, size_t count);
void gs_expander_drain(gs_expander *expander);

/* Hands on these states as they are, in batches. */
void gs_expander_pass(gs_expander *expander, const gs_word *states, size_t count);

#endif
