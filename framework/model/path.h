/* A path is a sequence of states that begins at a start, with the cost of reaching each. */
#ifndef GS_MODEL_PATH_H
#define GS_MODEL_PATH_H

#include "base/buffer.h"
#include "model/model.h"

/* A case that is declared unsolvable has a path into a soft-lock that is `found`, and empty. */
typedef struct {
    bool found;
    uint64_t cost;
    size_t words;      /* in a state */
    gs_buffer records; /* Each is a state, and then a word that holds its total cost. */
} gs_path;

static inline gs_path gs_path_in(gs_budget *budget, size_t words) {
    return (gs_path){.words = words, .records = gs_buffer_in(budget)};
}

/* Returns the number of states, which is one more than the number of steps. */
static inline size_t gs_path_length(const gs_path *path) {
    return GS_COUNT(path->records, gs_word) / (path->words + 1);
}

static inline const gs_word *gs_path_state(const gs_path *path, size_t index) {
    return (const gs_word *)path->records.data + index * (path->words + 1);
}

/* Returns the cost of the step into a state other than the first. */
static inline uint64_t gs_path_step_cost(const gs_path *path, size_t index) {
    return gs_path_state(path, index)[path->words] - gs_path_state(path, index - 1)[path->words];
}

#endif
