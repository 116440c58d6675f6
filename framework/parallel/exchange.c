#include "parallel/exchange.h"

#include "base/arena.h"
#include "parallel/collective.h"

#include <stdalign.h>

/* What an owner tells all the others in a round. */
enum { MORE_TO_COME = 1, STOPPING = 2, FLAG = 4 };

/* One owner's outboxes together stay within its second-level cache. */
enum { ROUND_WORDS = 1 << 15, LEAST_OUTBOX = 64 };

/* With this few owners, an outbox holds many batches. */
enum { FEW_OWNERS = 3 };

/* Each thread has two sets of mailboxes, with one for every owner in each. A thread fills one set
 * while the others read the second in place. A rank sends the first and receives the second. */
typedef struct {
    alignas(64) gs_mailbox *sets[2];
    unsigned filling, signals[2];
} endpoint;

struct gs_exchange {
    gs_exchange_setup setup;
    gs_arena arena;
    size_t words;    /* of the state that travels with each key */
    size_t capacity; /* of a mailbox, in keys */
    uint64_t bytes_sent;
    endpoint endpoints[];
};

static gs_mailbox *make_mailboxes(gs_exchange *self) {
    size_t owners = self->setup.owners, words = self->capacity * (1 + self->words);
    gs_mailbox *boxes =
        gs_arena_alloc(&self->arena, owners, sizeof *boxes + words * sizeof(uint64_t));
    for (size_t owner = 0; boxes && owner < owners; owner++) {
        boxes[owner].keys = (uint64_t *)(boxes + owners) + owner * words;
        boxes[owner].states = self->words ? boxes[owner].keys + self->capacity : NULL;
    }
    return boxes;
}

gs_exchange *gs_exchange_open(gs_exchange_setup setup) {
    gs_arena arena = {.budget = setup.visited->budget};
    size_t threads = setup.pool ? setup.owners : 1;
    gs_exchange *self = gs_arena_alloc(&arena, 1, sizeof *self + threads * sizeof(endpoint));
    if (!self) return NULL;
    self->setup = setup;
    self->arena = arena;
    self->words = setup.visited->keys_suffice ? 0 : setup.visited->model->words;
    self->capacity = (ROUND_WORDS / setup.owners + LEAST_OUTBOX) / (1 + self->words) + 1;
    for (size_t set = 0; set < 2 * threads; set++) {
        self->endpoints[set / 2].sets[set % 2] = make_mailboxes(self);
        if (self->endpoints[set / 2].sets[set % 2]) continue;
        gs_exchange_close(self);
        return NULL;
    }
    return self;
}

void gs_exchange_close(gs_exchange *exchange) {
    if (exchange) gs_arena_free(&(gs_arena){exchange->arena.budget, exchange->arena.newest});
}

uint64_t gs_exchange_bytes_sent(const gs_exchange *exchange) { return exchange->bytes_sent; }

/* ---- Rounds. Each returns the OR of every owner's signals. */

static void deliver(const gs_exchange *self, unsigned thread, const gs_mailbox *box) {
    if (box->count)
        self->setup.receive(self->setup.context, thread, box->keys, box->states, box->count);
}

static unsigned round_of_threads(gs_exchange *self, unsigned thread, unsigned signals) {
    endpoint *mine = &self->endpoints[thread];
    unsigned set = mine->filling, owners = self->setup.owners;
    mine->signals[set] = signals;
    gs_pool_barrier(self->setup.pool);
    for (unsigned turn = 0; turn < owners; turn++) {
        const endpoint *sender = &self->endpoints[(thread + turn) % owners];
        signals |= sender->signals[set];
        deliver(self, thread, &sender->sets[set][thread]);
    }
    mine->filling = !set;
    return signals;
}

static unsigned round_of_ranks(gs_exchange *self, unsigned signals) {
    gs_cluster *cluster = self->setup.cluster;
    gs_monitor *monitor = self->setup.monitor;
    gs_mailbox *outboxes = self->endpoints->sets[0], *inboxes = self->endpoints->sets[1];
    if (!gs_monitor_ok(monitor)) signals |= STOPPING;
    if (!gs_may_call_cluster(monitor) ||
        !cluster->all_to_all(cluster, outboxes, inboxes, self->words, &signals))
        return gs_lose_cluster(monitor);
    if (signals & STOPPING) gs_monitor_stop(monitor, GS_STOPPED_BY_PEER);
    for (unsigned rank = 0; rank < cluster->size; rank++) {
        deliver(self, 0, rank == cluster->rank ? &outboxes[rank] : &inboxes[rank]);
        if (rank != cluster->rank)
            self->bytes_sent += outboxes[rank].count * (1 + self->words) * sizeof(uint64_t);
    }
    return signals;
}

static gs_mailbox *outboxes_of(const gs_exchange *self, unsigned thread) {
    return self->endpoints[thread].sets[self->endpoints[thread].filling];
}

static unsigned all_to_all(gs_exchange *self, unsigned thread, unsigned signals) {
    signals =
        self->setup.pool ? round_of_threads(self, thread, signals) : round_of_ranks(self, signals);
    for (unsigned owner = 0; owner < self->setup.owners; owner++)
        outboxes_of(self, thread)[owner].count = 0;
    return signals;
}

/* ---- Partitioning. Each returns how many keys it placed, which is fewer if an outbox is full. */

static inline __attribute__((always_inline)) size_t
partition(const gs_exchange *self, gs_mailbox *outboxes, const uint64_t *keys,
          const gs_word *states, size_t count, size_t words) {
    const gs_visited visited = *self->setup.visited;
    const unsigned owners = self->setup.owners;
    const size_t capacity = self->capacity;
    for (size_t i = 0; i < count; i++) {
        uint64_t key = keys[i];
        gs_mailbox *outbox = &outboxes[gs_visited_owner(&visited, key, owners)];
        size_t at = outbox->count;
        if (at == capacity) return i;
        outbox->count = at + 1;
        outbox->keys[at] = key;
        if (words) gs_state_copy(outbox->states + at * words, states + i * words, words);
    }
    return count;
}

/* This is for keys without states, and few owners. A pass for each owner keeps that owner's count
 * in a register, which is quicker than a single pass that waits for counts in memory. */
static size_t partition_in_passes(const gs_exchange *self, gs_mailbox *outboxes,
                                  const uint64_t *keys, size_t count) {
    const gs_visited visited = *self->setup.visited;
    const unsigned owners = self->setup.owners;
    for (unsigned owner = 0; owner < owners; owner++)
        if (count > self->capacity - outboxes[owner].count) return 0;
    for (unsigned owner = 0; owner < owners; owner++) {
        uint64_t least = gs_visited_least_spread(&visited, owner, owners);
        uint64_t span = gs_visited_least_spread(&visited, owner + 1, owners) - least;
        uint64_t *owned = outboxes[owner].keys;
        size_t held = outboxes[owner].count;
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++) {
            uint64_t key = owned[held] = keys[i];
            held += gs_visited_spread(&visited, key) - least < span;
        }
        outboxes[owner].count = held;
    }
    return count;
}

void gs_exchange_send(gs_exchange *exchange, unsigned thread, const uint64_t *keys,
                      const gs_word *states, size_t count) {
    size_t words = exchange->words, placed;
    for (;; keys += placed, states += placed * words, count -= placed) {
        gs_mailbox *outboxes = outboxes_of(exchange, thread);
        if (words > 1) placed = partition(exchange, outboxes, keys, states, count, words);
        else if (words == 1) placed = partition(exchange, outboxes, keys, states, count, 1);
        else if (exchange->setup.owners > FEW_OWNERS)
            placed = partition(exchange, outboxes, keys, states, count, 0);
        else placed = partition_in_passes(exchange, outboxes, keys, count);
        if (placed == count) return;
        all_to_all(exchange, thread, MORE_TO_COME);
    }
}

bool gs_exchange_finish(gs_exchange *exchange, unsigned thread, bool flag) {
    for (;;) {
        unsigned signals = all_to_all(exchange, thread, flag ? FLAG : 0);
        if (!(signals & MORE_TO_COME)) return signals & FLAG;
    }
}
