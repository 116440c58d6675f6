/* Blocks of memory that are freed together. */
#ifndef GS_BASE_ARENA_H
#define GS_BASE_ARENA_H

#include "base/budget.h"

/* Start one by setting its budget. */
typedef struct {
    gs_budget *budget;
    struct gs_arena_block *newest;
} gs_arena;

/* Zeroed memory that starts on a cache line. NULL if out of memory, or the product overflows. */
void *gs_arena_alloc(gs_arena *arena, size_t count, size_t size);

/* A copy of `length` bytes with a NUL after them. NULL if out of memory. */
char *gs_arena_text(gs_arena *arena, const char *text, size_t length);

/* Frees one block early, the newest ones soonest. False if it is not from this arena. */
bool gs_arena_release(gs_arena *arena, const void *data);

/* Leaves it empty and usable. */
void gs_arena_free(gs_arena *arena);

#endif
