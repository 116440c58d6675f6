/* The open list of a best-first search holds the states that wait to be visited, in sparse buckets.
 * All the states in a bucket have the same g, which is the cost of reaching them, and the same f,
 * which is g plus their lower bound. The bucket with the lowest f comes first. Ties go to the
 * highest g, which is nearest to a goal, unless `lowest_g_first` is set. A state is in the list at
 * most once. */
#ifndef GS_SEARCH_OPEN_LIST_H
#define GS_SEARCH_OPEN_LIST_H

#include "base/buffer.h"
#include "visited/state_map.h"

typedef struct {
    uint64_t f, g;
} gs_priority;

typedef struct {
    gs_buffer buckets;
    gs_state_map places; /* from each state to its bucket, and its index there */
    gs_buffer heap;      /* of the buckets in use */
    gs_buffer chains;    /* a hash table from priority to bucket */
    size_t spare;        /* the first in a chain of the buckets that are not in use */
    size_t popped;       /* the bucket that was removed last, or 0 */
    size_t words;
    bool lowest_g_first;
} gs_open_list;

gs_open_list gs_open_list_for(const gs_model *model, gs_budget *budget, bool lowest_g_first);
void gs_open_list_free(gs_open_list *list);

/* Makes room to look up so many more states. Returns false if out of memory. */
static inline bool gs_open_list_reserve(gs_open_list *list, size_t more) {
    return gs_state_map_reserve(&list->places, more);
}

/* Returns a handle for a state, which lasts until the list next changes. It points to 0 unless the
 * state is in the list. */
static inline gs_word *gs_open_list_find(const gs_open_list *list, const gs_word *state) {
    return gs_state_map_find(&list->places, state);
}

/* Returns the priority of a state that is in the list. */
gs_priority gs_open_list_priority(const gs_open_list *list, const gs_word *handle);

/* Adds a state, or moves it to another bucket. Returns false if out of memory. */
bool gs_open_list_push(gs_open_list *list, gs_word *handle, gs_priority priority,
                       const gs_word *state);

/* Removes the first bucket, and gives its states and their total number of words. They last until
 * the next pop, and there may be none. Returns false if the list is empty. */
bool gs_open_list_pop(gs_open_list *list, gs_priority *priority, const gs_word **states,
                      size_t *words);

/* Returns the g of the first bucket, or UINT64_MAX if the list is empty. */
uint64_t gs_open_list_first_g(const gs_open_list *list);

#endif
