/* The memory budget. Everything that a case holds is allocated here and counted against one limit,
 * so running out is a result and not a crash. Any thread may allocate. */
#ifndef GS_BASE_BUDGET_H
#define GS_BASE_BUDGET_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All zeros is a budget that follows the machine. */
typedef struct {
    _Atomic uint64_t limit; /* 0: most of what is free, looked up when it first matters */
    _Atomic uint64_t used, peak;
    unsigned neighbours; /* other processes of ours that draw on the same machine */
} gs_budget;

uint64_t gs_budget_limit(gs_budget *budget);

/* Whether so many more bytes would be within the limit. */
bool gs_budget_allows(gs_budget *budget, uint64_t bytes);

/* Zeroed memory that starts on a cache line; large blocks are on huge pages. NULL if the limit or
 * the system refuses. Free it, or NULL, with the same size. */
void *gs_budget_alloc(gs_budget *budget, size_t size);
void gs_budget_free(gs_budget *budget, void *block, size_t size);

/* Enlarges a block, or NULL. What is added is not zeroed. On failure the block is left as it was.
 */
void *gs_budget_grow(gs_budget *budget, void *block, size_t size, size_t new_size);

/* Zeroed address space on small pages, of which the caller promises to touch only `touched` bytes.
 */
void *gs_budget_alloc_sparse(gs_budget *budget, size_t size, size_t touched);
void gs_budget_free_sparse(gs_budget *budget, void *block, size_t size, size_t touched);

#endif
