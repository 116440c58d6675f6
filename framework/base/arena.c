#include "base/arena.h"

#include <stdalign.h>
#include <string.h>

struct gs_arena_block {
    struct gs_arena_block *older;
    size_t size;
    alignas(64) char data[];
};

void *gs_arena_alloc(gs_arena *arena, size_t count, size_t size) {
    bool overflows = size && count > SIZE_MAX / 4 / size;
    size_t total = overflows ? SIZE_MAX : sizeof(struct gs_arena_block) + count * size;
    struct gs_arena_block *block = gs_budget_alloc(arena->budget, total);
    if (!block) return NULL;
    block->older = arena->newest;
    block->size = total;
    arena->newest = block;
    return block->data;
}

char *gs_arena_text(gs_arena *arena, const char *text, size_t length) {
    char *copy = gs_arena_alloc(arena, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

bool gs_arena_release(gs_arena *arena, const void *data) {
    struct gs_arena_block **link = &arena->newest;
    while (*link && (*link)->data != data) link = &(*link)->older;
    struct gs_arena_block *block = *link;
    if (!block) return false;
    *link = block->older;
    gs_budget_free(arena->budget, block, block->size);
    return true;
}

void gs_arena_free(gs_arena *arena) {
    while (arena->newest) gs_arena_release(arena, arena->newest->data);
}
