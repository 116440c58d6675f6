/* Operations in which every rank of a cluster takes part. Each one also shares the state of the
 * ranks' monitors, so that afterwards they have all stopped for the same reason, or none has. With
 * a NULL cluster there is nothing to share. */
#ifndef GS_PARALLEL_COLLECTIVE_H
#define GS_PARALLEL_COLLECTIVE_H

#include "base/monitor.h"
#include "parallel/cluster.h"

enum { GS_MOST_SUMS = 4 };

/* Replaces each of up to GS_MOST_SUMS numbers with its sum over the ranks. Returns whether the work
 * may go on. */
bool gs_sum_over_ranks(gs_cluster *cluster, gs_monitor *monitor, uint64_t *numbers, size_t count);

/* Returns whether the work may go on, on every rank. */
static inline bool gs_all_ranks_ok(gs_cluster *cluster, gs_monitor *monitor) {
    return cluster ? gs_sum_over_ranks(cluster, monitor, NULL, 0) : gs_monitor_ok(monitor);
}

/* Replaces `state` with the smallest one that any rank has `found`. Returns false if none has, or
 * if the work has stopped. */
bool gs_smallest_over_ranks(gs_cluster *cluster, gs_monitor *monitor, gs_word *state, size_t words,
                            bool found);

/* Returns whether this rank may still call the cluster. After an error it must not, because that is
 * how the other ranks learn of the error. */
static inline bool gs_may_call_cluster(const gs_monitor *monitor) {
    return monitor->stop != GS_STOPPED_BY_ERROR;
}

/* Stops the work because a call to the cluster failed, or could not be made. Returns false. */
bool gs_lose_cluster(gs_monitor *monitor);

#endif
