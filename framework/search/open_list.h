/* States that wait to be visited, in sparse buckets. A bucket holds the states of one cost and one
 * estimate (cost plus lower bound). The lowest estimate comes up first, and among equals the
 * highest cost, which is nearest to a goal, unless `cheapest_first`. */
#ifndef GS_SEARCH_OPEN_LIST_H
#define GS_SEARCH_OPEN_LIST_H

#include "base/buffer.h"
#include "model/model.h"

typedef struct {
    uint64_t estimate, cost;
} gs_priority;

typedef struct {
    gs_buffer buckets;
    gs_buffer heap;   /* of the buckets in use */
    gs_buffer chains; /* a hash table from priority to bucket */
    size_t spare;     /* a chain of the buckets not in use */
    size_t words;
    bool cheapest_first;
} gs_open_list;

gs_open_list gs_open_list_for(const gs_model *model, gs_budget *budget, bool cheapest_first);
void gs_open_list_free(gs_open_list *agenda);

/* False if out of memory. */
bool gs_open_list_push(gs_open_list *agenda, gs_priority priority, const gs_word *state);

/* Removes the first bucket, and replaces the contents of `states` with its own. False if empty. */
bool gs_open_list_pop(gs_open_list *agenda, gs_priority *priority, gs_buffer *states);

#endif
