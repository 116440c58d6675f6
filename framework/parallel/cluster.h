/* Several processes (ranks) that run the same case together. NULL stands for a process on its own.
 *
 * Every rank makes the same calls in the same order. A rank that fails instead goes straight to
 * `finish`; whichever call the others are in then fails, as do all later ones. So no rank
 * is ever left waiting. */
#ifndef GS_PARALLEL_CLUSTER_H
#define GS_PARALLEL_CLUSTER_H

#include "base/error.h"

/* Keys of states on their way to their owner, and the states too if the keys do not suffice. */
typedef struct {
    uint64_t *keys;
    gs_word *states;
    size_t count;
} gs_mailbox;

typedef struct gs_cluster gs_cluster;
struct gs_cluster {
    unsigned rank, size;
    unsigned neighbours; /* other ranks on this machine */

    /* Gives every rank the bytes of rank 0. */
    bool (*broadcast)(gs_cluster *cluster, void *data, size_t size);
    /* Returns `size` bytes, at most the widest state's, from each rank in order. They last until
     * the next gather. */
    const void *(*gather)(gs_cluster *cluster, const void *mine, size_t size);
    /* Sends out[r] to rank r and fills in[r] from it, for every other rank, with `words` words a
     * state. Leaves in `signals` the OR of every rank's. */
    bool (*trade)(gs_cluster *cluster, const gs_mailbox *out, gs_mailbox *in, size_t words,
                  unsigned *signals);
    /* The last call. Leaves every rank with the error of the first that failed, if any did. */
    void (*finish)(gs_cluster *cluster, gs_error *error);
};

/* Whether this process reads the files and prints. */
static inline bool gs_cluster_leads(const gs_cluster *cluster) {
    return !cluster || cluster->rank == 0;
}

/* For a call that failed. `finish` replaces this with the real cause. Returns false. */
static inline bool gs_cluster_lost(gs_error *error) {
    return gs_error_set(error, GS_SYSTEM_FAILED, "another rank failed");
}

#endif
