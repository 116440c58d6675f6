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

static bucket *bucket_at(const gs_open_list *list, size_t number) {
    return (bucket *)list->buckets.data + number - 1;
}

static inline bool precedes(const gs_open_list *list, gs_priority a, gs_priority b) {
    if (a.f != b.f) return a.f < b.f;
    return list->lowest_g_first ? a.g < b.g : a.g > b.g;
}

static size_t *chain_of(const gs_open_list *list, gs_priority priority) {
    uint64_t hash = (priority.f * 0x10001 + priority.g) * UINT64_C(0x9E3779B97F4A7C15);
    return (size_t *)list->chains.data + (hash >> 32 & (GS_COUNT(list->chains, size_t) - 1));
}

/* Returns the link that leads to the bucket, or else the 0 at the end of its chain. */
static inline size_t *link_to(const gs_open_list *list, gs_priority priority) {
    size_t *link = chain_of(list, priority);
    for (; *link; link = &bucket_at(list, *link)->next) {
        gs_priority found = bucket_at(list, *link)->priority;
        if (found.f == priority.f && found.g == priority.g) break;
    }
    return link;
}

static inline void link_in(const gs_open_list *list, entry item) {
    size_t *chain = chain_of(list, item.priority);
    bucket_at(list, item.bucket)->next = *chain;
    *chain = item.bucket;
}

static bool add_chains(gs_open_list *list) {
    size_t more = list->chains.size ? list->chains.size : LEAST_CHAINS * sizeof(size_t);
    if (!gs_buffer_room(&list->chains, more)) return false;
    list->chains.size += more;
    memset(list->chains.data, 0, list->chains.size);
    for (size_t i = 0; i < GS_COUNT(list->heap, entry); i++)
        link_in(list, ((entry *)list->heap.data)[i]);
    return true;
}

/* Puts an item into the heap at a vacant place, or above it. */
static inline void sift_up(const gs_open_list *list, size_t at, entry item) {
    entry *heap = list->heap.data;
    for (; at && precedes(list, item.priority, heap[(at - 1) / 2].priority); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = item;
}

/* Returns 0 if out of memory. */
static size_t add_bucket(gs_open_list *list, gs_priority priority) {
    if (!gs_buffer_room(&list->heap, sizeof(entry))) return 0;
    if (!list->spare) {
        bucket empty = {.states = gs_buffer_in(list->buckets.budget)};
        if (!gs_buffer_append(&list->buckets, &empty, sizeof empty)) return 0;
        list->spare = GS_COUNT(list->buckets, bucket);
    }
    entry item = {priority, list->spare};
    list->spare = bucket_at(list, item.bucket)->next;
    bucket_at(list, item.bucket)->priority = priority;
    link_in(list, item);
    sift_up(list, GS_COUNT(list->heap, entry), item);
    list->heap.size += sizeof item;
    return item.bucket;
}

gs_open_list gs_open_list_for(const gs_model *model, gs_budget *budget, bool lowest_g_first) {
    gs_buffer empty = gs_buffer_in(budget);
    return (gs_open_list){.buckets = empty,
                          .places = {.budget = budget, .words = model->words},
                          .heap = empty,
                          .chains = empty,
                          .words = model->words,
                          .lowest_g_first = lowest_g_first};
}

void gs_open_list_free(gs_open_list *list) {
    for (size_t number = 1; number <= GS_COUNT(list->buckets, bucket); number++)
        gs_buffer_free(&bucket_at(list, number)->states);
    gs_buffer_free(&list->buckets);
    gs_buffer_free(&list->heap);
    gs_buffer_free(&list->chains);
    gs_state_map_free(&list->places);
}

/* A place is a bucket's number in the low half of a word, and an offset in words in the high. */
static uint64_t place_of(size_t number, size_t offset) { return (uint64_t)offset << 32 | number; }

gs_priority gs_open_list_priority(const gs_open_list *list, const gs_word *handle) {
    return bucket_at(list, (uint32_t)*handle)->priority;
}

/* The bucket's last state fills the gap. */
static void take_out(gs_open_list *list, uint64_t place) {
    gs_buffer *states = &bucket_at(list, (uint32_t)place)->states;
    states->size -= list->words * sizeof(gs_word);
    const gs_word *last = (gs_word *)states->data + GS_COUNT(*states, gs_word);
    *gs_open_list_find(list, last) = place;
    gs_state_copy((gs_word *)states->data + (place >> 32), last, list->words);
}

bool gs_open_list_push(gs_open_list *list, gs_word *handle, gs_priority priority,
                       const gs_word *state) {
    if (GS_COUNT(list->heap, entry) == GS_COUNT(list->chains, size_t) && !add_chains(list))
        return false;
    size_t number = *link_to(list, priority), size = list->words * sizeof *state;
    if (!number) number = add_bucket(list, priority);
    if (!number || number > UINT32_MAX) return false;
    if (*handle) take_out(list, *handle);
    gs_buffer *states = &bucket_at(list, number)->states;
    size_t offset = GS_COUNT(*states, gs_word);
    gs_word *room = offset <= UINT32_MAX ? gs_buffer_room(states, size) : NULL;
    if (!room) return false;
    gs_state_copy(room, state, list->words);
    states->size += size;
    gs_state_map_put(&list->places, handle, state, place_of(number, offset));
    return true;
}

static void forget(gs_open_list *list, const gs_word *states, size_t words) {
    enum { AHEAD = 8 };
    for (size_t at = 0, ahead = AHEAD * list->words; at < words; at += list->words) {
        if (at + ahead < words) gs_state_map_prefetch(&list->places, states + at + ahead);
        gs_state_map_remove(&list->places, states + at);
    }
}

bool gs_open_list_pop(gs_open_list *list, gs_priority *priority, const gs_word **states,
                      size_t *words) {
    if (!list->heap.size) return false;
    entry *heap = list->heap.data, first = heap[0];
    list->heap.size -= sizeof first;
    size_t count = GS_COUNT(list->heap, entry), at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        if (child + 1 < count && precedes(list, heap[child + 1].priority, heap[child].priority))
            child++;
        heap[at] = heap[child];
    }
    sift_up(list, at, heap[count]);

    bucket *taken = bucket_at(list, first.bucket);
    *link_to(list, first.priority) = taken->next;
    /* The bucket's memory stays where it is until the next pop, and is then used again. */
    if (list->popped) {
        bucket *finished = bucket_at(list, list->popped);
        if (finished->states.capacity > WORTH_REUSING) gs_buffer_free(&finished->states);
        finished->states.size = 0;
        finished->next = list->spare;
        list->spare = list->popped;
    }
    list->popped = first.bucket;
    *states = taken->states.data;
    *words = GS_COUNT(taken->states, gs_word);
    *priority = first.priority;
    forget(list, *states, *words);
    return true;
}

uint64_t gs_open_list_first_g(const gs_open_list *list) {
    return list->heap.size ? ((const entry *)list->heap.data)->priority.g : UINT64_MAX;
}
