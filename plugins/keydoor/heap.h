/* A binary min-heap. The caller allocates `items`, with room for everything that it will push. */
#ifndef KEYDOOR_HEAP_H
#define KEYDOOR_HEAP_H

#include <gridsearch/plugin.h>

typedef struct {
    uint64_t *items; /* the priority in the high 32 bits, and the caller's value in the low 32 */
    size_t size;
} kd_heap;

static inline void kd_sift_up(uint64_t *items, size_t at, uint64_t item) {
    for (; at && item < items[(at - 1) / 2]; at = (at - 1) / 2) items[at] = items[(at - 1) / 2];
    items[at] = item;
}

static inline void kd_heap_push(kd_heap *heap, uint32_t priority, uint32_t value) {
    kd_sift_up(heap->items, heap->size++, (uint64_t)priority << 32 | value);
}

/* Removes the item with the lowest priority. Stores that priority and returns the item's value. */
static inline uint32_t kd_heap_pop(kd_heap *heap, uint32_t *priority) {
    uint64_t *items = heap->items, minimum = items[0];
    size_t size = --heap->size, at = 0;
    for (size_t child = 1; child < size; at = child, child = 2 * at + 1) {
        child += items[child + 1] < items[child];
        items[at] = items[child];
    }
    kd_sift_up(items, at, items[size]);
    *priority = (uint32_t)(minimum >> 32);
    return (uint32_t)minimum;
}

#endif
