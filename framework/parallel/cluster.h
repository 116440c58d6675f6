/* A cluster is several processes, called ranks, that work on the same case together. A NULL cluster
 * stands for a process on its own.
 *
 * Every rank makes the same calls in the same order. A rank that fails goes straight to `finish`
 * instead. Whichever call the others are in then fails, and so do all later ones, so that no rank
 * is ever left waiting. */
#ifndef GS_PARALLEL_CLUSTER_H
#define GS_PARALLEL_CLUSTER_H

#include "base/error.h"

/* A mailbox holds the keys of states that are on their way to one owner. It holds the states too,
 * unless they can be recovered from the keys. */
typedef struct {
    uint64_t *keys;
    gs_word *states;
    size_t count;
} gs_mailbox;

typedef struct gs_cluster gs_cluster;
struct gs_cluster {
    unsigned rank, size;
    unsigned neighbours; /* the other ranks on this machine */

    /* Gives every rank the bytes of rank 0. */
    bool (*broadcast)(gs_cluster *cluster, void *data, size_t size);
    /* Returns `size` bytes from each rank, in order. `size` is at most that of the widest state.
     * The bytes last until the next gather. */
    const void *(*gather)(gs_cluster *cluster, const void *mine, size_t size);
    /* For every other rank r, sends outboxes[r] to it and fills inboxes[r] from it. A state has
     * `words` words. Afterwards `signals` is the OR of every rank's. */
    bool (*all_to_all)(gs_cluster *cluster, const gs_mailbox *outboxes, gs_mailbox *inboxes,
                       size_t words, unsigned *signals);
    /* This is the last call. It leaves every rank with the error of the first that failed. */
    void (*finish)(gs_cluster *cluster, gs_error *error);
};

static inline unsigned gs_cluster_rank(const gs_cluster *cluster) {
    return cluster ? cluster->rank : 0;
}

static inline unsigned gs_cluster_size(const gs_cluster *cluster) {
    return cluster ? cluster->size : 1;
}

/* Returns whether this is the process that reads the files and prints. */
static inline bool gs_cluster_leads(const gs_cluster *cluster) {
    return gs_cluster_rank(cluster) == 0;
}

/* Sets the error for a call that failed, and returns false. `finish` puts in the real cause. */
static inline bool gs_cluster_lost(gs_error *error) {
    return gs_error_set(error, GS_SYSTEM_FAILED, "another rank failed");
}

#endif
