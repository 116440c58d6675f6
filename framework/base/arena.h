/* An arena holds blocks of memory that are freed together. */
#ifndef GS_BASE_ARENA_H
#define GS_BASE_ARENA_H

#include "base/budget.h"

/* To start an arena, set its budget and leave the rest zero. */
typedef struct {
    gs_budget *budget;
    struct gs_arena_block *newest;
} gs_arena;

/* Returns zeroed memory that starts on a cache line. Returns NULL if out of memory, or if `count`
 * times `size` overflows. */
void *gs_arena_alloc(gs_arena *arena, size_t count, size_t size);

/* Returns a copy of `length` bytes with a NUL after them, or NULL if out of memory. */
char *gs_arena_text(gs_arena *arena, const char *text, size_t length);

/* Frees one block early. The newer the block, the faster this is. Returns false if the block is not
 * from this arena. */
bool gs_arena_release(gs_arena *arena, const void *data);

/* Frees every block. The arena is then empty, and can be used again. */
void gs_arena_free(gs_arena *arena);

#endif
