#include "search/open_list.h"

enum { LEAST_CHAINS = 64, WORTH_REUSING = 4096 };

/* Buckets are numbered from 1, so that 0 ends a chain. */
typedef struct {
    gs_priority priority;
    size_t next;
    gs_buffer states;
} bucket;

typedef struct {
    gs_priority priority;
    size_t bucket;
} entry;

static bucket *bucket_at(const gs_open_list *agenda, size_t number) {
    return (bucket *)agenda->buckets.data + number - 1;
}

static bool precedes(const gs_open_list *agenda, gs_priority a, gs_priority b) {
    if (a.estimate != b.estimate) return a.estimate < b.estimate;
    return agenda->cheapest_first ? a.cost < b.cost : a.cost > b.cost;
}

static size_t *chain_of(const gs_open_list *agenda, gs_priority priority) {
    uint64_t hash = (priority.estimate * 0x10001 + priority.cost) * UINT64_C(0x9E3779B97F4A7C15);
    return (size_t *)agenda->chains.data + (hash >> 32 & (GS_COUNT(agenda->chains, size_t) - 1));
}

/* The link that leads to the bucket, or else the 0 at the end of its chain. */
static size_t *link_to(const gs_open_list *agenda, gs_priority priority) {
    size_t *link = chain_of(agenda, priority);
    for (; *link; link = &bucket_at(agenda, *link)->next) {
        gs_priority found = bucket_at(agenda, *link)->priority;
        if (found.estimate == priority.estimate && found.cost == priority.cost) break;
    }
    return link;
}

static void link_in(const gs_open_list *agenda, entry item) {
    size_t *chain = chain_of(agenda, item.priority);
    bucket_at(agenda, item.bucket)->next = *chain;
    *chain = item.bucket;
}

static bool add_chains(gs_open_list *agenda) {
    size_t more = agenda->chains.size ? agenda->chains.size : LEAST_CHAINS * sizeof(size_t);
    if (!gs_buffer_room(&agenda->chains, more)) return false;
    agenda->chains.size += more;
    memset(agenda->chains.data, 0, agenda->chains.size);
    for (size_t i = 0; i < GS_COUNT(agenda->heap, entry); i++)
        link_in(agenda, ((entry *)agenda->heap.data)[i]);
    return true;
}

/* Puts an item into the heap at a vacant place, or above it. */
static void sift_up(const gs_open_list *agenda, size_t at, entry item) {
    entry *heap = agenda->heap.data;
    for (; at && precedes(agenda, item.priority, heap[(at - 1) / 2].priority); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = item;
}

/* 0 if out of memory. */
static size_t add_bucket(gs_open_list *agenda, gs_priority priority) {
    if (!gs_buffer_room(&agenda->heap, sizeof(entry))) return 0;
    if (!agenda->spare) {
        bucket empty = {.states = gs_buffer_in(agenda->buckets.budget)};
        if (!gs_buffer_append(&agenda->buckets, &empty, sizeof empty)) return 0;
        agenda->spare = GS_COUNT(agenda->buckets, bucket);
    }
    entry item = {priority, agenda->spare};
    agenda->spare = bucket_at(agenda, item.bucket)->next;
    bucket_at(agenda, item.bucket)->priority = priority;
    link_in(agenda, item);
    sift_up(agenda, GS_COUNT(agenda->heap, entry), item);
    agenda->heap.size += sizeof item;
    return item.bucket;
}

gs_open_list gs_open_list_for(const gs_model *model, gs_budget *budget, bool cheapest_first) {
    gs_buffer empty = gs_buffer_in(budget);
    return (gs_open_list){.buckets = empty,
                          .heap = empty,
                          .chains = empty,
                          .words = model->words,
                          .cheapest_first = cheapest_first};
}

void gs_open_list_free(gs_open_list *agenda) {
    for (size_t number = 1; number <= GS_COUNT(agenda->buckets, bucket); number++)
        gs_buffer_free(&bucket_at(agenda, number)->states);
    gs_buffer_free(&agenda->buckets);
    gs_buffer_free(&agenda->heap);
    gs_buffer_free(&agenda->chains);
}

bool gs_open_list_push(gs_open_list *agenda, gs_priority priority, const gs_word *state) {
    if (GS_COUNT(agenda->heap, entry) == GS_COUNT(agenda->chains, size_t) && !add_chains(agenda))
        return false;
    size_t number = *link_to(agenda, priority);
    if (!number) number = add_bucket(agenda, priority);
    return number && gs_buffer_append(&bucket_at(agenda, number)->states, state,
                                      agenda->words * sizeof *state);
}

bool gs_open_list_pop(gs_open_list *agenda, gs_priority *priority, gs_buffer *states) {
    if (!agenda->heap.size) return false;
    entry *heap = agenda->heap.data, first = heap[0];
    agenda->heap.size -= sizeof first;
    size_t count = GS_COUNT(agenda->heap, entry), at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        if (child + 1 < count && precedes(agenda, heap[child + 1].priority, heap[child].priority))
            child++;
        heap[at] = heap[child];
    }
    sift_up(agenda, at, heap[count]);

    bucket *taken = bucket_at(agenda, first.bucket);
    *link_to(agenda, first.priority) = taken->next;
    taken->next = agenda->spare;
    agenda->spare = first.bucket;
    if (states->capacity > WORTH_REUSING) gs_buffer_free(states);
    states->size = 0;
    gs_buffer_swap(states, &taken->states);
    *priority = first.priority;
    return true;
}
