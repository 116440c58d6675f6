#include "cli/program.h"
#include "parallel/mpi_cluster.h"

int main(int count, char **words) {
    gs_cluster *cluster = gs_mpi_join(&count, &words);
    int status = gs_program(count, words, cluster);
    gs_mpi_leave(cluster);
    return status;
}
