#include "search/block_search.h"

const char *gs_block_obstacle(const gs_model *model, const gs_query *query) {
    if (!model->blocks) return "the plugin has no blocks for this case";
    if (gs_model_is_weighted(model)) return "its steps have weights";
    if (query->cluster) return "it runs in one process";
    if (query->backend && !query->backend->needs_index) return "it has a bitset of its own";
    if (query->objective == GS_VISIT_PLAYABLE) return "soft-locks need every state on its own";
    if (query->keeps_all_routes) return "this question needs every state on its own";
    return query->observer && query->observer->states ? "it does not list single states" : NULL;
}

typedef struct {
    const gs_model *model;
    gs_expander *blocks;
} start_converter;

static void convert_starts(void *context, const gs_word *states, size_t count, uint64_t cost) {
    (void)cost;
    const start_converter *self = context;
    for (size_t i = 0; i < count; i++) {
        gs_block start = gs_block_of(self->model->blocks, states + i * self->model->words);
        gs_emit_block(&self->blocks->sink, start.number, start.lanes);
    }
}

/* Returns false if out of memory. */
static bool start_from_states(const gs_task *task, gs_expander *expander) {
    start_converter converter = {task->model, expander};
    gs_expander starts;
    bool is_open = gs_expander_open(&starts, task->model, task->budget, task->monitor,
                                    convert_starts, &converter);
    starts.gates = expander->gates;
    starts.passes_gates = true;
    if (is_open) gs_expander_start(&starts);
    gs_expander_close(&starts);
    gs_expander_drain(expander);
    return is_open;
}

void gs_block_search_begin(const gs_task *task, gs_expander *expander, gs_gates *gates,
                           gs_consumer *consume, void *context) {
    gs_block_model *blocks = task->model->blocks;
    if (!blocks->build(blocks, task->monitor) ||
        !gs_monitor_allocated(task->monitor,
                              gs_expander_open(expander, &blocks->model, task->budget,
                                               task->monitor, consume, context)))
        return;
    expander->gates = gates;
    if (blocks->blocks->starts) gs_expander_start(expander);
    else gs_monitor_allocated(task->monitor, start_from_states(task, expander));
}
