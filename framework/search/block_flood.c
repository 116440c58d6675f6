/* A flood fill by blocks, on one thread. For a count the order of the states does not matter, so
 * the plugin fills as much of a block as it can at once, and everything forms a single layer.
 *
 * Gates are handled in rounds. A round floods until nothing is left to do. If it opened any gate,
 * the plugin is asked again which lanes are open, and the next round begins at those that are
 * waiting. So there is at most one round for each gate. */
#include "base/arena.h"
#include "search/block_search.h"

enum { BATCH = 16 };

typedef struct {
    uint64_t touched; /* lanes that a step has led to */
    uint64_t room;    /* lanes that are open, and not yet visited */
} block_record;

typedef struct {
    const gs_task *task;
    const gs_block_model *blocks;
    gs_arena arena;
    gs_expander expander;
    gs_gates gates;
    block_record *records;
    uint64_t *open; /* the lanes that were open when the round began, by block */
    uint64_t *open_before;

    /* A ring of the blocks that have touched lanes with room. Each is in it at most once. */
    uint32_t *queue;
    size_t mask, head, tail;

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
#pragma GCC unroll 2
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

/* The queue is empty. */
static void begin_round(block_flood *self) {
    uint64_t count = self->blocks->count, *open = self->open_before, *before = self->open;
    self->gates_open = self->gates.open_count;
    self->open = memset(open, 0, count * sizeof *open);
    self->open_before = before;
    self->blocks->blocks->open_lanes(self->blocks->model.instance, self->gates.is_open, open);
    size_t tail = self->head = 0;
    for (uint32_t number = 0; number < count; number++) {
        uint64_t opened = open[number] & ~before[number];
        if (!opened) continue;
        self->records[number].room |= opened;
        self->queue[tail] = number;
        tail += (self->records[number].touched & opened) != 0;
    }
    self->tail = tail;
}

/* Takes blocks from the queue, fills each as far as it can be, and expands them. */
static void fill_batch(block_flood *self, gs_step *step) {
    uint64_t (*flood)(const void *, gs_block, uint64_t) = self->blocks->blocks->flood;
    const void *tables = self->blocks->model.instance;
    size_t count = self->tail - self->head < BATCH ? self->tail - self->head : BATCH;
    size_t head = self->head, mask = self->mask;
    block_record *records = self->records;
    const uint32_t *queue = self->queue;
    gs_block batch[BATCH];
    self->head += count;
    for (size_t i = 0; i < count; i++) {
        uint64_t number = queue[(head + i) & mask];
        block_record *record = &records[number];
        uint64_t room = record->room, lanes = record->touched & room;
        if (flood) lanes = flood(tables, (gs_block){number, lanes}, room) & room;
        record->room = room & ~lanes;
        batch[i] = (gs_block){number, lanes};
    }
    step->states += gs_count_states(batch, count);
    step->work += count;
    gs_expander_expand_all(&self->expander, &batch->number, count);
}

/* A block may be filled many times, so its visited lanes are tested only once, at the end. */
static uint64_t count_accepted(const block_flood *self) {
    uint64_t accepted = 0;
    gs_block batch[BATCH * BATCH];
    for (uint64_t number = 0; number < self->blocks->count;) {
        size_t count = 0;
        for (; count < GS_LENGTH(batch) && number < self->blocks->count; number++) {
            batch[count] = (gs_block){number, self->open[number] & ~self->records[number].room};
            count += batch[count].lanes != 0;
        }
        accepted += gs_model_accepted(&self->blocks->model, &batch->number, count);
    }
    return accepted;
}

static void step_flood(void *search, uint64_t quota, gs_step *step) {
    block_flood *self = search;
    while (step->work < quota && !step->exhausted && gs_monitor_ok(self->task->monitor)) {
        if (self->head != self->tail) fill_batch(self, step);
        else if (self->gates_open == self->gates.open_count) step->exhausted = true;
        else {
            begin_round(self);
            step->work += self->blocks->count / BATCH;
        }
    }
    if (step->exhausted) step->accepted = count_accepted(self);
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
    return model->blocks->count *
           (sizeof(block_record) + 2 * sizeof(uint64_t) + 2 * sizeof(uint32_t));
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
    self->open = gs_arena_alloc(&self->arena, 2 * blocks->count, sizeof *self->open);
    self->queue = gs_arena_alloc(&self->arena, self->mask + 1, sizeof *self->queue);
    if (!gs_monitor_allocated(task->monitor,
                              self->records && self->open && self->queue &&
                                  gs_gates_make(&self->gates, task->model, task->budget)))
        return self;
    self->open_before = self->open + blocks->count;
    gs_block_search_begin(task, &self->expander, &self->gates, consume, self);
    self->transitions = 0;
    if (gs_monitor_ok(task->monitor)) begin_round(self);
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
