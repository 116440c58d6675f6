/* A source that every rank of a cluster reads. Rank 0 opens the file, and broadcasts each chunk. */
#ifndef GS_PARALLEL_SHARED_SOURCE_H
#define GS_PARALLEL_SHARED_SOURCE_H

#include "parallel/cluster.h"
#include "text/source.h"

/* This is gs_source_open, for a cluster that may be NULL. */
bool gs_source_open_shared(gs_source *source, const char *name, gs_cluster *cluster,
                           gs_budget *budget, gs_error *error);

#endif
