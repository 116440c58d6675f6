#include "base/budget.h"

#include "base/machine.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    CACHE_LINE = 64,
    MAPPED_FROM = 256 << 10, /* smaller blocks come from malloc, which reuses touched pages */
    HUGE_PAGE = 2 << 20,
    ALWAYS_FREE = 2 << 20, /* a case below this does not pay for asking the machine */
};

/* ThreadSanitizer loses track of memory that mremap moves. */
#if defined(__has_feature)
#if __has_feature(thread_sanitizer)
#undef MREMAP_MAYMOVE
#endif
#elif defined(__SANITIZE_THREAD__)
#undef MREMAP_MAYMOVE
#endif

uint64_t gs_budget_limit(gs_budget *budget) {
    gs_memory_bound bound;
    if (!budget->limit)
        budget->limit = budget->used + gs_free_memory("", budget->neighbours, &bound) / 8 * 7 + 1;
    return budget->limit;
}

static bool within_limit(gs_budget *budget, uint64_t total) {
    return (!budget->limit && total <= ALWAYS_FREE) || total <= gs_budget_limit(budget);
}

static bool refuse(gs_budget *budget) {
    budget->has_refused = true;
    return false;
}

bool gs_budget_allows(gs_budget *budget, uint64_t bytes) {
    return (bytes <= SIZE_MAX / 4 && within_limit(budget, budget->used + bytes)) || refuse(budget);
}

/* The system refused what had been charged. */
static void refund(gs_budget *budget, uint64_t bytes) {
    budget->used -= bytes;
    budget->has_refused = false;
}

/* An aligned block from malloc takes up to a cache line more than its size. */
static size_t cost_of(size_t size) { return size < MAPPED_FROM ? size + CACHE_LINE : size; }

static bool charge(gs_budget *budget, uint64_t bytes) {
    if (bytes > SIZE_MAX / 4) return refuse(budget);
    uint64_t used = budget->used;
    do {
        if (!within_limit(budget, used + bytes)) return refuse(budget);
    } while (!atomic_compare_exchange_weak(&budget->used, &used, used + bytes));
    uint64_t peak = budget->peak;
    while (peak < used + bytes && !atomic_compare_exchange_weak(&budget->peak, &peak, used + bytes))
        continue;
    return true;
}

static void *map(size_t size, int flags) {
    void *block =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
    return block == MAP_FAILED ? NULL : block;
}

static void advise_huge_pages(void *block, size_t size, bool wanted) {
#ifdef MADV_HUGEPAGE
    if (size >= HUGE_PAGE) madvise(block, size, wanted ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
#else
    (void)block, (void)size, (void)wanted;
#endif
}

/* Not every kernel aligns a mapping for huge pages, so this maps too much and trims it. */
static void *map_aligned(size_t size) {
    if (size % HUGE_PAGE) return map(size, 0);
    char *wide = map(size + HUGE_PAGE, 0);
    if (!wide) return NULL;
    size_t lead = -(uintptr_t)wide % HUGE_PAGE;
    if (lead) munmap(wide, lead);
    munmap(wide + lead + size, HUGE_PAGE - lead);
    return wide + lead;
}

static void *obtain(gs_budget *budget, size_t size) {
    if (!charge(budget, cost_of(size))) return NULL;
    void *block = NULL;
    if (size >= MAPPED_FROM) block = map_aligned(size);
    else if (posix_memalign(&block, CACHE_LINE, size ? size : 1) != 0) block = NULL;
    if (block) advise_huge_pages(block, size, true);
    else refund(budget, cost_of(size));
    return block;
}

void *gs_budget_alloc(gs_budget *budget, size_t size) {
    void *block = obtain(budget, size);
    return block && size < MAPPED_FROM ? memset(block, 0, size) : block;
}

void gs_budget_free(gs_budget *budget, void *block, size_t size) {
    if (!block) return;
    if (size >= MAPPED_FROM) munmap(block, size);
    else free(block);
    budget->used -= cost_of(size);
}

void *gs_budget_grow(gs_budget *budget, void *block, size_t size, size_t new_size) {
#ifdef MREMAP_MAYMOVE
    if (size >= HUGE_PAGE) {
        if (!charge(budget, new_size - size)) return NULL;
        void *moved = mremap(block, size, new_size, MREMAP_MAYMOVE);
        if (moved != MAP_FAILED) return moved;
        refund(budget, new_size - size);
        return NULL;
    }
#endif
    void *larger = obtain(budget, new_size);
    if (larger && block) {
        memcpy(larger, block, size);
        gs_budget_free(budget, block, size);
    }
    return larger;
}

void *gs_budget_alloc_sparse(gs_budget *budget, size_t size, size_t touched) {
    if (!charge(budget, touched)) return NULL;
    void *block = map(size, MAP_NORESERVE);
    if (block) advise_huge_pages(block, size, false);
    else refund(budget, touched);
    return block;
}

void gs_budget_free_sparse(gs_budget *budget, void *block, size_t size, size_t touched) {
    if (!block) return;
    munmap(block, size);
    budget->used -= touched;
}
