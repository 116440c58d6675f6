/* This module implements a cluster with MPI. No other module calls MPI, and only gridsearch-mpi
 * links this one. */
#ifndef GS_PARALLEL_MPI_CLUSTER_H
#define GS_PARALLEL_MPI_CLUSTER_H

#include "parallel/cluster.h"

/* Returns the cluster of the ranks that the launcher started. If joining them fails, it ends them
 * all. */
gs_cluster *gs_mpi_join(int *argument_count, char ***arguments);

/* Waits for every rank, so none exits while another is still printing. */
void gs_mpi_leave(gs_cluster *cluster);

#endif
