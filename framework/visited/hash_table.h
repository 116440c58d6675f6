/* The hash back end's tables, shared by its three files: hash.c (keys and the interface),
 * hash_table.c (storage and growth) and hash_probe.c (the inner loop, for each kind of processor).
 *
 * A key's top bits choose the shard, and the next ones its home bucket, which is one cache line.
 * A key whose home is full goes to the next bucket with room, fewer than GS_REACH away.
 *
 * A one-word state is hashed one-to-one, so its key *is* the state, and nothing can collide. A slot
 * holds the whole key or, once the table is large enough, only its last 32 bits: the bucket's
 * position tells the rest. For a wider state the slot is a tag, and the state is kept beside it. */
#ifndef GS_VISITED_HASH_TABLE_H
#define GS_VISITED_HASH_TABLE_H

#include "visited/visited.h"

#include <stdalign.h>

enum { GS_SHORT_SLOTS = 15, GS_LONG_SLOTS = 7, GS_REACH_BITS = 6, GS_REACH = 1 << GS_REACH_BITS };

/* The word after the last slot counts the slots in use, so no key has to stand for "empty". */
typedef union {
    uint32_t shorts[GS_SHORT_SLOTS + 1];
    uint64_t longs[GS_LONG_SLOTS + 1];
} gs_bucket;

typedef struct {
    alignas(64) gs_bucket *buckets;
    uint64_t mask;  /* the number of buckets, less one */
    unsigned shift; /* from a key to its home, before the mask */
    bool is_short;
    gs_word *states;    /* For wide states, this has a place for each slot. */
    uint64_t displaced; /* The keys outside their home bucket show how full the shard is. */
} gs_shard;

typedef struct gs_hash gs_hash;

/* Inserts the keys of one-word states, and writes the new ones to `added`. Returns their number, or
 * GS_INSERT_FAILED if out of memory. */
typedef size_t gs_probe(gs_hash *set, const uint64_t *keys, size_t count, uint64_t *added);

struct gs_hash {
    gs_visited base;
    gs_shard *shards;
    unsigned key_bits;   /* A key uses this many top bits, and the others are zero. */
    unsigned slot_shift; /* from a key to its short slot */
    bool shared;         /* Several owners share the set, so the number of shards is fixed. */
    gs_probe *probe;
};

static inline gs_shard *gs_hash_shard(const gs_hash *set, uint64_t key) {
    return &set->shards[key >> 32 >> (32 - set->base.shard_bits)];
}

static inline gs_bucket *gs_hash_home(const gs_shard *shard, uint64_t key) {
    return &shard->buckets[key >> shard->shift & shard->mask];
}

/* A loop over keys first prefetches the home buckets of GS_AHEAD keys, and then stays that many
 * keys ahead. The function must be inlined, or gcc decides that it has no effect and drops the
 * call. */
enum { GS_AHEAD = 32 };
static inline __attribute__((always_inline)) void
gs_hash_prefetch(const gs_hash *set, const uint64_t *keys, size_t count, size_t i) {
    if (i < count) __builtin_prefetch(gs_hash_home(gs_hash_shard(set, keys[i]), keys[i]));
}

/* These return a bit for each word of the bucket that equals the value. They work on any
 * processor. */
static inline unsigned gs_match_shorts(const gs_bucket *bucket, uint32_t value) {
    static const uint32_t bit[16] = {1,   2,   4,    8,    16,   32,   64,    128,
                                     256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    unsigned matches = 0;
    for (unsigned slot = 0; slot <= GS_SHORT_SLOTS; slot++)
        matches |= -(uint32_t)(bucket->shorts[slot] == value) & bit[slot];
    return matches;
}

static inline unsigned gs_match_longs(const gs_bucket *bucket, uint64_t value) {
    unsigned matches = 0;
#pragma GCC unroll 7
    for (unsigned slot = 0; slot < GS_LONG_SLOTS; slot++)
        matches |= (unsigned)(bucket->longs[slot] == value) << slot;
    return matches;
}

/* Spreads the set, which may have no shards yet, over 2^shard_bits shards. Returns false if out of
 * memory, and then leaves the set as it was. */
bool gs_hash_reshard(gs_hash *set, unsigned shard_bits);
void gs_hash_free_shards(gs_hash *set);
void gs_hash_empty_shard(gs_shard *shard);

/* Returns whether the set holds the key. `state` is NULL for a one-word state. */
bool gs_hash_holds(const gs_hash *set, uint64_t key, const gs_word *state);

/* Adds a key that the set does not hold. This may move any shard of the key's owner. Returns false
 * if out of memory. */
bool gs_hash_add(gs_hash *set, uint64_t key, const gs_word *state);

/* Returns one of the inner loops that this processor can run. Preference 0 is the best, and the
 * last is the portable one. Returns NULL after the last. */
gs_probe *gs_hash_probe(unsigned preference);

#endif
