/* Each worker sorts what it finds into a parcel for each owner. When one is full, all trade, admit
 * what they were sent, and go on. Parcels have a fixed size, so a layer of any size passes through.
 * Threads read each other's parcels in place; ranks hand theirs to the cluster. */
#include "search/run.h"

enum { MORE_TO_COME = 1, STOPPING = 2 };

/* A worker's parcels together stay within its second-level cache. */
enum { ROUND_WORDS = 1 << 15, LEAST_PARCEL = 64 };

/* So few that a parcel holds many batches. */
enum { FEW_OWNERS = 3 };

/* The words that travel with each key. */
static size_t carried_words(const gs_run *run) {
    return run->visited->keys_suffice ? 0 : run->model->words;
}

static size_t side_bytes(const gs_run *run, unsigned owners) {
    return owners * (sizeof(gs_mailbox) + run->parcel_size * (1 + carried_words(run)) * 8);
}

bool gs_exchange_open(gs_worker *worker, unsigned owners) {
    gs_run *run = worker->run;
    size_t words = 1 + carried_words(run);
    run->parcel_size = ROUND_WORDS / words / owners + LEAST_PARCEL / words + 1;
    for (unsigned side = 0; side < 2; side++) {
        gs_mailbox *parcels = gs_budget_alloc(run->budget, side_bytes(run, owners));
        if (!parcels) return false;
        worker->parcels[side] = parcels;
        for (unsigned owner = 0; owner < owners; owner++) {
            parcels[owner].keys = (uint64_t *)(parcels + owners) + owner * run->parcel_size * words;
            parcels[owner].states = words > 1 ? parcels[owner].keys + run->parcel_size : NULL;
        }
    }
    return true;
}

void gs_exchange_close(gs_worker *worker, unsigned owners) {
    for (unsigned side = 0; side < 2 && worker->parcels[side]; side++) {
        gs_budget_free(worker->run->budget, worker->parcels[side], side_bytes(worker->run, owners));
        worker->parcels[side] = NULL;
    }
}

static void receive(gs_worker *worker, const gs_mailbox *parcel) {
    size_t batch = worker->expander.batch_size, count = parcel->count;
    for (size_t done = 0; done < count; done += batch)
        gs_worker_admit(worker, parcel->keys + done,
                        parcel->states ? parcel->states + done * worker->run->model->words : NULL,
                        count - done < batch ? count - done : batch);
}

static unsigned trade_with_threads(gs_worker *worker, unsigned signals) {
    gs_run *run = worker->run;
    unsigned side = worker->side;
    worker->signals[side] = signals;
    gs_pool_barrier(run->crew);
    for (unsigned turn = 0; turn < run->owners; turn++) {
        const gs_worker *sender = run->workers[(worker->number + turn) % run->owners];
        signals |= sender->signals[side];
        receive(worker, &sender->parcels[side][worker->number]);
    }
    worker->side = !side;
    return signals;
}

/* A rank that has failed must make no further call, so that the others learn of it. */
static bool in_touch(const gs_run *run) { return run->stop != GS_STOPPED_BY_ERROR; }

static bool lose_touch(gs_run *run) {
    if (in_touch(run)) gs_cluster_lost(run->error);
    gs_run_stop(run, GS_STOPPED_BY_ERROR);
    return false;
}

static unsigned trade_with_ranks(gs_worker *worker, unsigned signals) {
    gs_run *run = worker->run;
    gs_cluster *cluster = run->query->cluster;
    const gs_mailbox *out = worker->parcels[0];
    if (!gs_run_going(run)) signals |= STOPPING;
    if (!in_touch(run) ||
        !cluster->trade(cluster, out, worker->parcels[1], carried_words(run), &signals))
        return lose_touch(run);
    if (signals & STOPPING) gs_run_stop(run, GS_STOPPED_BY_PEER);
    for (unsigned rank = 0; rank < cluster->size; rank++) {
        receive(worker, &worker->parcels[rank != cluster->rank][rank]);
        if (rank != cluster->rank)
            worker->bytes_sent += out[rank].count * (1 + carried_words(run)) * sizeof(uint64_t);
    }
    return signals;
}

/* Returns whether anyone has more to send. */
static bool trade(gs_worker *worker, unsigned signals) {
    gs_run *run = worker->run;
    signals = run->crew ? trade_with_threads(worker, signals) : trade_with_ranks(worker, signals);
    for (unsigned owner = 0; owner < run->owners; owner++)
        worker->parcels[worker->side][owner].count = 0;
    return signals & MORE_TO_COME;
}

/* Returns how many were sorted: all of them, or fewer if a parcel is full. */
static inline __attribute__((always_inline)) size_t
sort(gs_worker *worker, const uint64_t *keys, const gs_word *states, size_t count, size_t words) {
    const gs_visited visited = *worker->run->visited;
    const unsigned owners = worker->run->owners;
    const size_t full = worker->run->parcel_size;
    gs_mailbox *parcels = worker->parcels[worker->side];
    for (size_t i = 0; i < count; i++) {
        uint64_t key = keys[i];
        gs_mailbox *parcel = &parcels[gs_visited_owner(&visited, key, owners)];
        size_t at = parcel->count;
        if (at == full) return i;
        parcel->count = at + 1;
        parcel->keys[at] = key;
        if (words) gs_state_copy(parcel->states + at * words, states + i * words, words);
    }
    return count;
}

/* The same for bare keys and few owners. A pass for each owner keeps its count in a register, which
 * is quicker than one pass that waits on counts in memory. */
static size_t sift(gs_worker *worker, const uint64_t *keys, size_t count) {
    const gs_visited visited = *worker->run->visited;
    const unsigned owners = worker->run->owners;
    gs_mailbox *parcels = worker->parcels[worker->side];
    for (unsigned owner = 0; owner < owners; owner++)
        if (count > worker->run->parcel_size - parcels[owner].count) return 0;
    for (unsigned owner = 0; owner < owners; owner++) {
        uint64_t least = gs_visited_least_spread(&visited, owner, owners);
        uint64_t span = gs_visited_least_spread(&visited, owner + 1, owners) - least;
        uint64_t *sifted = parcels[owner].keys;
        size_t held = parcels[owner].count;
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++) {
            uint64_t key = sifted[held] = keys[i];
            held += gs_visited_spread(&visited, key) - least < span;
        }
        parcels[owner].count = held;
    }
    return count;
}

void gs_exchange_deal(gs_worker *worker, const uint64_t *keys, const gs_word *states,
                      size_t count) {
    size_t words = carried_words(worker->run);
    for (;;) {
        size_t sorted = words == 0 && worker->run->owners <= FEW_OWNERS ? sift(worker, keys, count)
                        : words == 0 ? sort(worker, keys, states, count, 0)
                        : words == 1 ? sort(worker, keys, states, count, 1)
                                     : sort(worker, keys, states, count, words);
        if (sorted == count) return;
        trade(worker, MORE_TO_COME);
        keys += sorted, states += sorted * words, count -= sorted;
    }
}

void gs_exchange_finish(gs_worker *worker) {
    while (worker->run->owners > 1 && trade(worker, 0)) continue;
}

static const void *gather(gs_run *run, const void *mine, size_t size) {
    gs_cluster *cluster = run->query->cluster;
    const void *all = in_touch(run) ? cluster->gather(cluster, mine, size) : NULL;
    if (!all) lose_touch(run);
    return all;
}

bool gs_exchange_tally(gs_run *run, gs_tally *tally) {
    if (!run->query->cluster) return gs_run_going(run);
    tally->stop = (uint64_t)run->stop;
    const gs_tally *parts = gather(run, tally, sizeof *tally);
    if (!parts) return false;
    *tally = (gs_tally){0};
    for (unsigned rank = 0; rank < run->query->cluster->size; rank++) {
        const gs_tally *part = &parts[rank];
        gs_run_stop(run, (gs_stop)part->stop);
        tally->states += part->states;
        tally->accepted += part->accepted;
        tally->transitions += part->transitions;
    }
    return gs_run_going(run);
}

bool gs_exchange_smallest(gs_run *run, gs_word *state, bool found) {
    gs_tally tally = {.accepted = found};
    if (!gs_exchange_tally(run, &tally) || !tally.accepted) return false;
    if (!run->query->cluster) return true;
    size_t words = run->model->words;
    if (!found) memset(state, 0xFF, run->state_size);
    const gs_word *states = gather(run, state, run->state_size);
    if (!states) return false;
    for (unsigned rank = 0; rank < run->query->cluster->size; rank++) {
        const gs_word *theirs = states + rank * words;
        if (gs_state_compare(theirs, state, words) < 0) gs_state_copy(state, theirs, words);
    }
    return true;
}
