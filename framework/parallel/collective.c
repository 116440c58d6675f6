#include "parallel/collective.h"

#include "model/model.h"

#include <string.h>

bool gs_lose_cluster(gs_monitor *monitor) {
    if (gs_may_call_cluster(monitor)) gs_cluster_lost(monitor->error);
    gs_monitor_stop(monitor, GS_STOPPED_BY_ERROR);
    return false;
}

static const void *gather(gs_cluster *cluster, gs_monitor *monitor, const void *mine, size_t size) {
    const void *all = gs_may_call_cluster(monitor) ? cluster->gather(cluster, mine, size) : NULL;
    if (!all) gs_lose_cluster(monitor);
    return all;
}

bool gs_sum_over_ranks(gs_cluster *cluster, gs_monitor *monitor, uint64_t *numbers, size_t count) {
    if (!cluster) return gs_monitor_ok(monitor);
    struct part {
        uint64_t stop, numbers[GS_MOST_SUMS];
    } mine = {.stop = (uint64_t)monitor->stop};
    for (size_t i = 0; i < count; i++) mine.numbers[i] = numbers[i];
    const struct part *parts = gather(cluster, monitor, &mine, sizeof mine);
    for (unsigned rank = 0; parts && rank < cluster->size; rank++) {
        gs_monitor_stop(monitor, (gs_stop)parts[rank].stop);
        for (size_t i = 0; rank != cluster->rank && i < count; i++)
            numbers[i] += parts[rank].numbers[i];
    }
    return gs_monitor_ok(monitor);
}

bool gs_smallest_over_ranks(gs_cluster *cluster, gs_monitor *monitor, gs_word *state, size_t words,
                            bool found) {
    uint64_t finders = found;
    if (!gs_sum_over_ranks(cluster, monitor, &finders, 1) || !finders) return false;
    if (!cluster) return true;
    if (!found) memset(state, 0xFF, words * sizeof *state);
    const gs_word *states = gather(cluster, monitor, state, words * sizeof *state);
    for (unsigned rank = 0; states && rank < cluster->size; rank++)
        gs_keep_smallest(state, &found, states + rank * words, words);
    return states != NULL;
}
