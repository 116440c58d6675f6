/* A binary heap of walks, shortest first. Its owner gives it room for all that will be added. */
#ifndef KEYDOOR_HEAP_H
#define KEYDOOR_HEAP_H

#include <gridsearch/plugin.h>

typedef struct {
    uint64_t *items; /* a length, above a number of the owner's */
    size_t size;
} kd_heap;

static inline void kd_sift_up(uint64_t *items, size_t at, uint64_t item) {
    for (; at && item < items[(at - 1) / 2]; at = (at - 1) / 2) items[at] = items[(at - 1) / 2];
    items[at] = item;
}

static inline void kd_heap_add(kd_heap *heap, uint32_t length, uint32_t number) {
    kd_sift_up(heap->items, heap->size++, (uint64_t)length << 32 | number);
}

/* Removes the shortest, and returns its number. */
static inline uint32_t kd_heap_take(kd_heap *heap, uint32_t *length) {
    uint64_t *items = heap->items, shortest = items[0];
    size_t size = --heap->size, at = 0;
    for (size_t child = 1; child < size; at = child, child = 2 * at + 1) {
        child += items[child + 1] < items[child];
        items[at] = items[child];
    }
    kd_sift_up(items, at, items[size]);
    *length = (uint32_t)(shortest >> 32);
    return (uint32_t)shortest;
}

#endif
