/* A frontier is the part of a layer that one thread has found: a list of states that were new to
 * the visited set. The algorithms that go a state at a time share this code. */
#ifndef GS_SEARCH_FRONTIER_H
#define GS_SEARCH_FRONTIER_H

#include "search/algorithm.h"

typedef struct {
    gs_buffer states;
    size_t count;
} gs_frontier;

static inline void gs_frontier_clear(gs_frontier *frontier) {
    frontier->count = frontier->states.size = 0;
}

/* Returns the keys of a batch of states, for which `room` has space. Returns NULL, and stops the
 * monitor, if the plugin broke its contract. */
static inline const uint64_t *gs_compute_keys(const gs_task *task, const gs_visited *visited,
                                              const gs_word *states, size_t count, uint64_t *room) {
    const char *fault = NULL;
    const uint64_t *keys = visited->backend->compute_keys(visited, states, count, room, &fault);
    if (!keys) gs_monitor_fault(task->monitor, fault);
    return keys;
}

/* Inserts states into the visited set. It appends those that were new to the frontier, and counts
 * them in `step`. */
static inline __attribute__((always_inline)) void
gs_frontier_insert(gs_frontier *frontier, const gs_task *task, gs_visited *visited,
                   const uint64_t *keys, const gs_word *states, size_t count, gs_step *step) {
    size_t state_size = gs_model_state_size(task->model);
    gs_word *added = gs_buffer_room(&frontier->states, count * state_size);
    size_t found =
        added ? visited->backend->insert(visited, keys, states, count, added) : GS_INSERT_FAILED;
    if (!gs_monitor_allocated(task->monitor, found != GS_INSERT_FAILED)) return;
    frontier->states.size += found * state_size;
    frontier->count += found;
    step->states += found;
    if (task->query->objective != GS_VISIT_ALL)
        step->accepted += gs_model_accepted(task->model, added, found);
}

/* Takes the goals out of a frontier, so that they are not expanded. */
void gs_frontier_remove_goals(gs_frontier *frontier, const gs_model *model);

#endif
