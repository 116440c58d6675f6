/* A flood fill by blocks, on one thread. For a count the order of the states does not matter, so
 * the plugin fills as much of a block as it can at once, and everything forms a single layer.
 *
 * Gates are handled in rounds. A round floods until nothing is left to do. If it opened any gate,
 * the next round looks again at each block that has lanes waiting. So there is at most one round
 * for each gate. */
#include "base/arena.h"
#include "search/block_search.h"

enum { BATCH = 16 };

typedef struct {
    uint64_t touched; /* lanes that a step has led to */
    uint64_t visited;
    uint64_t room;  /* lanes that are not visited, and not known to be behind a shut gate */
    uint32_t round; /* in which the plugin was last asked which lanes are open */
} block_record;

typedef struct {
    const gs_task *task;
    const gs_block_model *blocks;
    gs_arena arena;
    gs_expander expander;
    gs_gates gates;
    block_record *records;

    /* A ring of the blocks that have touched lanes with room. Each is in it at most once. */
    uint32_t *queue;
    size_t mask, head, tail;

    uint32_t round;
    uint64_t gates_open; /* when the round began */
    uint64_t transitions;
} block_flood;

static void consume(void *context, const gs_word *words, size_t count, uint64_t cost) {
    (void)cost;
    block_flood *self = context;
    block_record *records = self->records;
    uint32_t *queue = self->queue;
    size_t tail = self->tail, mask = self->mask;
    uint64_t limit = self->blocks->count;
    self->transitions += count;
    for (const gs_block *block = (const gs_block *)words; count--; block++) {
        if (block->number >= limit) {
            gs_block_fault(self->task->monitor);
            return;
        }
        block_record *record = &records[block->number];
        uint64_t touched = record->touched, room = record->room;
        record->touched = touched | block->lanes;
        queue[tail & mask] = (uint32_t)block->number;
        tail += !(touched & room) & ((block->lanes & room) != 0);
    }
    self->tail = tail;
}

/* Returns the lanes of a queued block that it visits. */
static uint64_t fill(block_flood *self, uint64_t number) {
    const gs_blocks *callbacks = self->blocks->blocks;
    const void *tables = self->blocks->model.instance;
    block_record *record = &self->records[number];
    if (record->round != self->round)
        record->room &= callbacks->open_lanes(tables, number, self->gates.is_open);
    record->round = self->round;
    uint64_t lanes = record->touched & record->room;
    if (callbacks->flood) lanes = callbacks->flood(tables, (gs_block){number, lanes}, record->room);
    record->visited |= lanes;
    record->room &= ~lanes;
    return lanes;
}

/* Returns whether there is anything to do in it. */
static bool begin_round(block_flood *self) {
    self->round++;
    self->gates_open = self->gates.open_count;
    for (uint32_t number = 0; number < self->blocks->count; number++) {
        block_record *record = &self->records[number];
        record->room = ~record->visited;
        self->queue[self->tail & self->mask] = number;
        self->tail += (record->touched & record->room) != 0;
    }
    return self->head != self->tail;
}

static void step_flood(void *search, uint64_t quota, gs_step *step) {
    block_flood *self = search;
    while (step->work < quota && gs_monitor_ok(self->task->monitor)) {
        if (self->head == self->tail) {
            step->exhausted = self->gates_open == self->gates.open_count || !begin_round(self);
            if (step->exhausted) break;
        }
        gs_block batch[BATCH];
        size_t count = 0;
        for (size_t i = 0; i < BATCH && self->head != self->tail; i++, step->work++) {
            uint64_t number = self->queue[self->head++ & self->mask];
            batch[count] = (gs_block){number, fill(self, number)};
            count += batch[count].lanes != 0;
        }
        gs_expander_expand(&self->expander, &batch->number, count);
        gs_expander_drain(&self->expander);
        step->states += gs_count_states(batch, count);
        step->accepted += gs_model_accepted(self->expander.model, &batch->number, count);
    }
    step->layer_finished = step->exhausted;
    step->transitions = self->transitions;
    self->transitions = 0;
}

static const char *obstacle(const gs_model *model, const gs_query *query) {
    const char *reason = gs_block_obstacle(model, query);
    if (reason) return reason;
    if (query->objective != GS_COUNT_STATES || query->max_depth != GS_MAX_DEPTH)
        return "this question depends on the order of the states";
    if (model->blocks->count >= UINT32_MAX) return "it has too many blocks";
    return model->blocks->blocks->open_lanes ? NULL : "its blocks have no open_lanes";
}

static uint64_t own_size(const gs_model *model) {
    return model->blocks->count * (sizeof(block_record) + 2 * sizeof(uint32_t));
}

static void *open_flood(const gs_task *task) {
    block_flood *self = gs_budget_alloc(task->budget, sizeof *self);
    if (!gs_monitor_allocated(task->monitor, self)) return NULL;
    const gs_block_model *blocks = task->model->blocks;
    *self = (block_flood){.task = task,
                          .blocks = blocks,
                          .arena.budget = task->budget,
                          .mask = ((size_t)1 << gs_bits_for(blocks->count + 1)) - 1};
    self->records = gs_arena_alloc(&self->arena, blocks->count, sizeof *self->records);
    self->queue = gs_arena_alloc(&self->arena, self->mask + 1, sizeof *self->queue);
    if (!gs_monitor_allocated(task->monitor,
                              self->records && self->queue &&
                                  gs_gates_make(&self->gates, task->model, task->budget)))
        return self;
    gs_block_search_begin(task, &self->expander, &self->gates, consume, self);
    self->transitions = 0;
    begin_round(self);
    return self;
}

static void close_flood(void *search) {
    block_flood *self = search;
    gs_expander_close(&self->expander);
    gs_gates_free(&self->gates);
    gs_arena_free(&self->arena);
    gs_budget_free(self->task->budget, self, sizeof *self);
}

const gs_algorithm gs_block_flood = {"block",    obstacle,    open_flood,
                                     step_flood, close_flood, own_size};
