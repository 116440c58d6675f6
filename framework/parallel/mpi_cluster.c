/* Every call begins with a roll call, the same reduction whichever call it is. So a rank that has
 * failed can meet the others wherever they are. MPI's own errors are left fatal. */
#include "parallel/mpi_cluster.h"

#include <limits.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { KEYS_TAG, STATES_TAG, REQUESTS_A_RANK = 4, LARGEST_GATHER = GS_MAX_STATE_BITS / 8 };

typedef struct {
    gs_cluster cluster;
    int failed_rank; /* INT_MAX while all is well */
    void *gathered;
    int *headers; /* a count and the signals: for each rank, then from each */
    MPI_Request *requests;
    MPI_Status *statuses; /* They are not read, but gcc warns of MPICH's MPI_STATUSES_IGNORE. */
} world;

static bool roll_call(gs_cluster *cluster, bool failed) {
    world *self = (world *)cluster;
    int mine = failed ? (int)cluster->rank : INT_MAX;
    if (self->failed_rank == INT_MAX)
        MPI_Allreduce(&mine, &self->failed_rank, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    return self->failed_rank == INT_MAX;
}

static bool broadcast(gs_cluster *cluster, void *data, size_t size) {
    if (!roll_call(cluster, false)) return false;
    MPI_Bcast(data, (int)size, MPI_BYTE, 0, MPI_COMM_WORLD);
    return true;
}

static const void *gather(gs_cluster *cluster, const void *mine, size_t size) {
    void *all = ((world *)cluster)->gathered;
    if (!roll_call(cluster, false)) return NULL;
    MPI_Allgather(mine, (int)size, MPI_BYTE, all, (int)size, MPI_BYTE, MPI_COMM_WORLD);
    return all;
}

/* Starts to swap one array with a rank, and returns the next free request. */
static MPI_Request *swap(const uint64_t *out, size_t out_count, uint64_t *in, size_t in_count,
                         int rank, int tag, MPI_Request *request) {
    if (in_count) MPI_Irecv(in, (int)in_count, MPI_UINT64_T, rank, tag, MPI_COMM_WORLD, request++);
    if (out_count)
        MPI_Isend(out, (int)out_count, MPI_UINT64_T, rank, tag, MPI_COMM_WORLD, request++);
    return request;
}

static bool all_to_all(gs_cluster *cluster, const gs_mailbox *out, gs_mailbox *in, size_t words,
                       unsigned *signals) {
    world *self = (world *)cluster;
    if (!roll_call(cluster, false)) return false;
    int *sent = self->headers, *received = sent + 2 * (size_t)cluster->size;
    for (size_t rank = 0; rank < cluster->size; rank++) {
        sent[2 * rank] = (int)out[rank].count;
        sent[2 * rank + 1] = (int)*signals;
    }
    MPI_Alltoall(sent, 2, MPI_INT, received, 2, MPI_INT, MPI_COMM_WORLD);
    MPI_Request *request = self->requests;
    for (size_t rank = 0; rank < cluster->size; rank++) {
        if (rank == cluster->rank) continue;
        in[rank].count = (size_t)received[2 * rank];
        *signals |= (unsigned)received[2 * rank + 1];
        request = swap(out[rank].keys, out[rank].count, in[rank].keys, in[rank].count, (int)rank,
                       KEYS_TAG, request);
        request = swap(out[rank].states, out[rank].count * words, in[rank].states,
                       in[rank].count * words, (int)rank, STATES_TAG, request);
    }
    MPI_Waitall((int)(request - self->requests), self->requests, self->statuses);
    return true;
}

static void finish(gs_cluster *cluster, gs_error *error) {
    if (roll_call(cluster, error->status != GS_OK)) return;
    int rank = ((world *)cluster)->failed_rank;
    gs_error cause = *error;
    MPI_Bcast(&cause, sizeof cause, MPI_BYTE, rank, MPI_COMM_WORLD);
    *error = (gs_error){0};
    if (rank) gs_error_set(error, cause.status, "rank %d: %s", rank, cause.text);
    else *error = cause;
}

static unsigned count_neighbours(void) {
    MPI_Comm machine;
    int size;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &size);
    MPI_Comm_free(&machine);
    return (unsigned)size - 1;
}

gs_cluster *gs_mpi_join(int *argument_count, char ***arguments) {
    int rank, size;
    MPI_Init(argument_count, arguments);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    world made = {
        {(unsigned)rank, (unsigned)size, count_neighbours(), broadcast, gather, all_to_all, finish},
        INT_MAX,
        calloc((size_t)size, LARGEST_GATHER),
        calloc((size_t)size, 4 * sizeof(int)),
        calloc((size_t)size, REQUESTS_A_RANK * sizeof(MPI_Request)),
        calloc((size_t)size, REQUESTS_A_RANK * sizeof(MPI_Status))};
    world *self = malloc(sizeof *self);
    if (!self || !made.gathered || !made.headers || !made.requests || !made.statuses) {
        fputs("gridsearch: out of memory\n", stderr);
        MPI_Abort(MPI_COMM_WORLD, GS_SYSTEM_FAILED);
        abort();
    }
    *self = made;
    return &self->cluster;
}

void gs_mpi_leave(gs_cluster *cluster) {
    world *self = (world *)cluster;
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
    free(self->gathered);
    free(self->headers);
    free(self->requests);
    free(self->statuses);
    free(self);
}
