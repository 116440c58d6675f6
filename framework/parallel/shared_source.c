#include "parallel/shared_source.h"

static bool broadcast_chunk(void *context, char *bytes, size_t *size, gs_error *error) {
    gs_cluster *cluster = context;
    return (cluster->broadcast(cluster, size, sizeof *size) &&
            cluster->broadcast(cluster, bytes, *size)) ||
           gs_cluster_lost(error);
}

bool gs_source_open_shared(gs_source *source, const char *name, gs_cluster *cluster,
                           gs_budget *budget, gs_error *error) {
    *source = gs_source_of(name, NULL, 0, budget);
    if (gs_cluster_leads(cluster) && !gs_source_open(source, name, budget, error)) return false;
    source->relay = cluster ? broadcast_chunk : NULL;
    source->relay_context = cluster;
    return true;
}
