/* A cluster over MPI: the only module that calls it, and linked only into gridsearch-mpi. */
#ifndef GS_PARALLEL_MPI_CLUSTER_H
#define GS_PARALLEL_MPI_CLUSTER_H

#include "parallel/cluster.h"

/* Joins the ranks that the launcher started. If that fails, it ends them all. */
gs_cluster *gs_mpi_join(int *argument_count, char ***arguments);

/* Waits for every rank, so none exits while another is still printing. */
void gs_mpi_leave(gs_cluster *cluster);

#endif
