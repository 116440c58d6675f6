/* In the sparse form, `bits` has a word of visited lanes for each block, and `marks` says whether
 * the block is in the next layer's list. That list notes which lanes had been visited before the
 * layer.
 *
 * In the dense form, a block has two words, N and C. A lane is 0 in both until it is visited, 1 in
 * N alone while it is in the next layer, 1 in C alone while it is in the current one, and 1 in both
 * afterwards. The two words swap roles with each layer. `marks` has two bytes for each group of
 * blocks, which say whether the group may have a part of either layer. */
#include "search/block_frontier.h"

enum {
    GROUP = 16,
    AHEAD = 16,
    /* The form changes when more, or less, than one block in so many is in a layer. */
    DENSE_FROM = 32,
    SPARSE_FROM = 2048,
    LEAST_DENSE = 1 << 16,
    PAGES = 2 << 20
};

static size_t group_count(const gs_block_frontier *self) {
    return (self->count / GROUP / 8 + 1) * 8;
}

/* A large array fills whole huge pages. */
static size_t size_of_bits(uint64_t count, size_t words) {
    size_t size = (count / GROUP + 1) * GROUP * words * sizeof(uint64_t);
    return size < PAGES ? size : (size + PAGES - 1) / PAGES * PAGES;
}

uint64_t gs_block_frontier_size(uint64_t count) { return size_of_bits(count, 1) + count; }

bool gs_block_frontier_open(gs_block_frontier *frontier, uint64_t count, gs_budget *budget) {
    frontier->budget = budget;
    frontier->count = count;
    frontier->lists[0] = frontier->lists[1] = gs_buffer_in(budget);
    frontier->current = &frontier->lists[0];
    frontier->next = &frontier->lists[1];
    frontier->bits_size = size_of_bits(count, 1);
    frontier->bits = gs_budget_alloc(budget, frontier->bits_size);
    frontier->marks = frontier->bits ? gs_budget_alloc(budget, count) : NULL;
    return frontier->marks != NULL;
}

void gs_block_frontier_close(gs_block_frontier *frontier) {
    gs_budget_free(frontier->budget, frontier->bits, frontier->bits_size);
    gs_budget_free(frontier->budget, frontier->marks, frontier->count);
    gs_buffer_free(&frontier->lists[0]);
    gs_buffer_free(&frontier->lists[1]);
}

/* ---- The sparse form */

static inline __attribute__((always_inline)) bool insert_sparse(gs_block_frontier *self,
                                                                const gs_block *blocks,
                                                                size_t count, gs_block *out,
                                                                bool prefetch) {
    uint64_t *visited = self->bits, limit = self->count;
    uint8_t *is_listed = self->marks;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        if (prefetch && i + AHEAD < count) {
            __builtin_prefetch(visited + blocks[i + AHEAD].number);
            __builtin_prefetch(is_listed + blocks[i + AHEAD].number);
        }
        uint64_t number = blocks[i].number;
        if (number >= limit) return false;
        uint64_t before = visited[number], after = before | blocks[i].lanes;
        size_t was_listed = is_listed[number], listed = was_listed | (before < after);
        visited[number] = after;
        is_listed[number] = (uint8_t)listed;
        out->number = number;
        out->lanes = before;
        out += listed - was_listed;
    }
    self->next->size = (size_t)((char *)out - (char *)self->next->data);
    return true;
}

static bool is_beyond_cache(const gs_block_frontier *self) { return self->count > 1 << 22; }

static void advance_sparse(gs_block_frontier *self) {
    gs_buffer *emptied = self->current;
    self->current = self->next;
    self->next = emptied;
    self->next->size = 0;
    gs_block *layer = self->current->data;
    const uint64_t *visited = self->bits;
    uint8_t *is_listed = self->marks;
    size_t count = GS_COUNT(*self->current, gs_block);
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        uint64_t number = layer[i].number;
        layer[i].lanes ^= visited[number];
        is_listed[number] = 0;
    }
}

/* ---- The dense form */

static uint8_t *marks_of(const gs_block_frontier *self, unsigned phase) {
    return self->marks + phase * group_count(self);
}

static bool insert_dense(gs_block_frontier *self, const gs_block *blocks, size_t count) {
    uint64_t *next = self->bits + self->phase, limit = self->count;
    const uint64_t *current = self->bits + !self->phase;
    uint8_t *marks = marks_of(self, self->phase);
    for (size_t i = 0; i < count; i++) {
        if (i + AHEAD < count) __builtin_prefetch(next + 2 * blocks[i + AHEAD].number);
        uint64_t number = blocks[i].number;
        if (number >= limit) return false;
        next[2 * number] |= blocks[i].lanes & ~current[2 * number];
        marks[number / GROUP] = 1;
    }
    return true;
}

static size_t sweep(gs_block_frontier *self) {
    uint64_t *next = self->bits + self->phase;
    const uint64_t *current = self->bits + !self->phase;
    uint8_t *marks = marks_of(self, !self->phase);
    size_t found = 0, group = self->position, groups = group_count(self);
    for (uint64_t eight; group < groups && found + GROUP <= GS_BLOCK_BATCH; group++) {
        if (group % 8 == 0 && (memcpy(&eight, marks + group, sizeof eight), !eight)) group += 7;
        if (!marks[group]) continue;
        marks[group] = 0;
#pragma GCC unroll 4
        for (uint64_t number = group * GROUP; number < (group + 1) * GROUP; number++) {
            uint64_t lanes = current[2 * number] & ~next[2 * number];
            next[2 * number] |= lanes;
            self->batch[found] = (gs_block){number, lanes};
            found += lanes != 0;
        }
    }
    self->position = group;
    return found;
}

/* ---- Changing the form, at the beginning of a layer. Without the memory for that, it stays. */

static void become_dense(gs_block_frontier *self) {
    size_t size = size_of_bits(self->count, 2);
    if (size > self->bits_size) {
        uint64_t *larger = gs_budget_grow(self->budget, self->bits, self->bits_size, size);
        if (!larger) return;
        self->bits = larger;
        self->bits_size = size;
    }
    uint64_t *bits = self->bits;
    for (uint64_t number = (self->count / GROUP + 1) * GROUP; number-- > 0;)
        bits[2 * number] = bits[2 * number + 1] = bits[number];
    const gs_block *layer = self->current->data;
    self->phase = 0;
    for (size_t i = 0; i < GS_COUNT(*self->current, gs_block); i++) {
        bits[2 * layer[i].number] &= ~layer[i].lanes;
        marks_of(self, 1)[layer[i].number / GROUP] = 1;
    }
    gs_buffer_free(self->current);
    gs_buffer_free(self->next);
    self->is_dense = true;
}

static void become_sparse(gs_block_frontier *self) {
    const uint8_t *marks = marks_of(self, !self->phase);
    size_t marked = 0;
    for (size_t group = 0; group < group_count(self); group++) marked += marks[group];
    if (!marked || !gs_buffer_room(self->current, marked * GROUP * sizeof(gs_block))) return;
    for (size_t found; (found = sweep(self));)
        gs_buffer_append(self->current, self->batch, found * sizeof(gs_block));
    for (uint64_t number = 0; number < (self->count / GROUP + 1) * GROUP; number++)
        self->bits[number] = self->bits[2 * number];
    self->position = 0;
    self->is_dense = false;
}

/* ---- Both */

void gs_block_frontier_insert(gs_block_frontier *frontier, const gs_block *blocks, size_t count,
                              gs_monitor *monitor) {
    bool in_range;
    if (frontier->is_dense) in_range = insert_dense(frontier, blocks, count);
    else {
        gs_block *room = gs_buffer_room(frontier->next, count * sizeof *room);
        if (!gs_monitor_allocated(monitor, room)) return;
        in_range = is_beyond_cache(frontier) ? insert_sparse(frontier, blocks, count, room, true)
                                             : insert_sparse(frontier, blocks, count, room, false);
    }
    if (!in_range) gs_block_fault(monitor);
}

void gs_block_frontier_advance(gs_block_frontier *frontier) {
    size_t last_size = frontier->taken;
    frontier->position = frontier->taken = 0;
    if (frontier->is_dense) {
        frontier->phase = !frontier->phase;
        if (last_size < frontier->count / SPARSE_FROM) become_sparse(frontier);
        return;
    }
    advance_sparse(frontier);
    if (frontier->count >= LEAST_DENSE &&
        GS_COUNT(*frontier->current, gs_block) > frontier->count / DENSE_FROM)
        become_dense(frontier);
}

size_t gs_block_frontier_take(gs_block_frontier *frontier, const gs_block **blocks) {
    size_t count;
    if (frontier->is_dense) {
        count = sweep(frontier);
        *blocks = frontier->batch;
    } else {
        count = GS_COUNT(*frontier->current, gs_block) - frontier->position;
        if (count > GS_BLOCK_BATCH) count = GS_BLOCK_BATCH;
        if (count) *blocks = (const gs_block *)frontier->current->data + frontier->position;
        frontier->position += count;
    }
    frontier->taken += count;
    return count;
}
