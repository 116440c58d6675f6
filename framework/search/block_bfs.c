/* Breadth-first search by blocks, on one thread. The layers are the same as those of the plain
 * search, but each entry of a layer is a block with some of its lanes. A layer is counted and
 * tested for goals while it is being expanded, because the dense frontier finds it only then. */
#include "search/block_frontier.h"
#include "search/block_search.h"

typedef struct {
    const gs_task *task;
    gs_expander expander;
    uint64_t depth, size, transitions;
    bool has_goal;
    gs_block_frontier frontier;
} block_bfs;

static void consume(void *context, const gs_word *blocks, size_t count, uint64_t cost) {
    (void)cost;
    block_bfs *self = context;
    self->transitions += count;
    gs_block_frontier_insert(&self->frontier, (const gs_block *)blocks, count, self->task->monitor);
}

static void visit(block_bfs *self, const gs_block *blocks, size_t count, gs_step *step) {
    const gs_task *task = self->task;
    gs_objective objective = task->query->objective;
    uint64_t states = gs_count_states(blocks, count);
    gs_publish_states(task, self->depth, !self->size, &blocks->number, count);
    self->size += states;
    step->states += states;
    step->work += count;
    if (objective != GS_VISIT_ALL)
        step->accepted += gs_model_accepted(self->expander.model, &blocks->number, count);
    self->has_goal |= objective == GS_FIND_GOAL && step->accepted;
    if (!self->has_goal && self->depth < task->horizon)
        gs_expander_expand(&self->expander, &blocks->number, count);
}

/* Visits more of the current layer. Returns whether that finished it. */
static bool visit_layer(block_bfs *self, uint64_t quota, gs_step *step) {
    const gs_block *blocks;
    size_t count = 1;
    while (step->work < quota && gs_monitor_ok(self->task->monitor) &&
           (count = gs_block_frontier_take(&self->frontier, &blocks)))
        visit(self, blocks, count, step);
    gs_expander_drain(&self->expander);
    return count == 0;
}

static void step_block_bfs(void *search, uint64_t quota, gs_step *step) {
    block_bfs *self = search;
    for (bool is_whole = !self->size;;) {
        step->g = self->depth;
        step->next_g = self->depth + 1;
        if (!visit_layer(self, quota, step)) break;
        uint64_t size = self->size;
        self->size = 0;
        self->depth++;
        gs_block_frontier_advance(&self->frontier);
        step->exhausted = !size;
        step->layer_finished = size && !(is_whole && gs_may_pass_layer(self->task, step, step->g));
        if (step->exhausted || step->layer_finished) break;
        gs_pass_layer(step, size, step->g);
    }
    step->transitions = self->transitions;
    self->transitions = 0;
}

static const char *obstacle(const gs_model *model, const gs_query *query) {
    const char *reason = gs_block_obstacle(model, query);
    return reason || !model->space.gate_count ? reason : "its blocks have no open_lanes";
}

static uint64_t own_size(const gs_model *model) {
    return gs_block_frontier_size(model->blocks->count);
}

static void *open_block_bfs(const gs_task *task) {
    const gs_block_model *blocks = task->model->blocks;
    block_bfs *self = gs_budget_alloc(task->budget, sizeof *self);
    if (self) self->task = task;
    if (!gs_monitor_allocated(
            task->monitor,
            self && gs_block_frontier_open(&self->frontier, blocks->count, task->budget)))
        return self;
    if (task->store) {
        *task->store = gs_layer_store_for(&blocks->model, task->budget);
        task->store->forgets = task->query->keeps_last_layers;
        task->store->holds_blocks = true;
    }
    gs_block_search_begin(task, &self->expander, NULL, consume, self);
    self->transitions = 0;
    gs_block_frontier_advance(&self->frontier);
    return self;
}

static void close_block_bfs(void *search) {
    block_bfs *self = search;
    gs_expander_close(&self->expander);
    gs_block_frontier_close(&self->frontier);
    gs_budget_free(self->task->budget, self, sizeof *self);
}

const gs_algorithm gs_block_bfs = {"block",        obstacle,        open_block_bfs,
                                   step_block_bfs, close_block_bfs, own_size};
