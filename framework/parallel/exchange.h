/* The exchange delivers each state to the owner of its shard of the visited set. The owners are
 * either the threads of a pool or the ranks of a cluster.
 *
 * Each owner partitions what it sends into one outbox for every owner. When an outbox is full, all
 * the owners take part in an all-to-all round, receive what was sent to them, and go on. Outboxes
 * have a fixed size, so a layer of any size can pass through. */
#ifndef GS_PARALLEL_EXCHANGE_H
#define GS_PARALLEL_EXCHANGE_H

#include "base/monitor.h"
#include "parallel/cluster.h"
#include "parallel/thread_pool.h"
#include "visited/visited.h"

typedef struct gs_exchange gs_exchange;

/* Receives keys on the thread that owns them. `thread` is its number in the pool, or 0 for a rank.
 * `states` is NULL if the keys suffice. */
typedef void gs_receiver(void *context, unsigned thread, const uint64_t *keys,
                         const gs_word *states, size_t count);

typedef struct {
    const gs_visited *visited; /* It says who owns a key, and supplies the budget. */
    gs_monitor *monitor;
    gs_pool *pool;       /* The owners are the threads of this pool... */
    gs_cluster *cluster; /* ...or else the ranks of this cluster. */
    unsigned owners;
    gs_receiver *receive;
    void *context;
} gs_exchange_setup;

/* Returns NULL if out of memory. */
gs_exchange *gs_exchange_open(gs_exchange_setup setup);

/* The exchange may be NULL. */
void gs_exchange_close(gs_exchange *exchange);

/* Sends states, with their keys, to their owners. This may call the receiver. */
void gs_exchange_send(gs_exchange *exchange, unsigned thread, const uint64_t *keys,
                      const gs_word *states, size_t count);

/* Every owner calls this when it has nothing more to send. It returns once everything has been
 * received. The result says whether any owner passed true for `flag`. */
bool gs_exchange_finish(gs_exchange *exchange, unsigned thread, bool flag);

/* Returns the bytes that this rank has sent to others. */
uint64_t gs_exchange_bytes_sent(const gs_exchange *exchange);

#endif
