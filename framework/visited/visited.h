/* The set of visited states: one interface, with several back ends behind it.
 *
 * Work comes in batches and in two steps. `compute_keys` turns states into 64-bit keys, and any
 * thread may call it. `insert` marks them. A key belongs to a shard and a shard to one owner, so
 * owners can insert their own keys at the same time without locks. */
#ifndef GS_VISITED_VISITED_H
#define GS_VISITED_VISITED_H

#include "base/budget.h"
#include "model/model.h"

#define GS_INSERT_FAILED SIZE_MAX

typedef struct gs_backend gs_backend;

/* Each back end's struct begins with this. */
typedef struct {
    const gs_backend *backend;
    const gs_model *model;
    gs_budget *budget;
    bool keys_suffice; /* a key gives its state back, so `insert` needs no states */
    /* See gs_visited_owner. */
    unsigned key_shift, shard_bits;
    uint64_t key_mix;
} gs_visited;

struct gs_backend {
    const char *name;
    bool needs_index;

    /* The bytes that the set takes however few states it holds. */
    uint64_t (*fixed_size)(const gs_model *model);
    /* An empty set, for rank `rank` of `ranks`, who will insert only its own keys. NULL if out of
     * memory. The model and the budget must outlast it. */
    gs_visited *(*open)(const gs_model *model, gs_budget *budget, unsigned rank, unsigned ranks);
    void (*close)(gs_visited *set);
    /* Readies the set for so many threads. False if out of memory; the set is then as it was. */
    bool (*share)(gs_visited *set, unsigned owners);

    /* Returns the keys: in `room`, or the states themselves. NULL if the plugin broke its contract;
     * `*fault` then says how. */
    const uint64_t *(*compute_keys)(const gs_visited *set, const gs_word *states, size_t count,
                                    uint64_t *room, const char **fault);
    /* Marks the states, and writes those that were new to `added`, which has room for them all.
     * Returns their number, or GS_INSERT_FAILED if out of memory. */
    size_t (*insert)(gs_visited *set, const uint64_t *keys, const gs_word *states, size_t count,
                     gs_word *added);
    /* Tells which of the states are marked, and marks none. */
    void (*contains)(const gs_visited *set, const uint64_t *keys, const gs_word *states,
                     size_t count, bool *marked);
    /* Empties the owner's shards. NULL if that would save no memory. */
    void (*clear)(gs_visited *set, unsigned owner, unsigned owners);
};

extern const gs_backend gs_bitset_backend, gs_hash_backend;

/* A key's shard is in the top bits of this. */
static inline uint64_t gs_visited_spread(const gs_visited *set, uint64_t key) {
    return (key >> set->key_shift) * set->key_mix;
}

/* Valid for the `owners` given to `share`, or the `ranks` given to `open`, if more than one. */
static inline unsigned gs_visited_owner(const gs_visited *set, uint64_t key, unsigned owners) {
    uint64_t shard = gs_visited_spread(set, key) >> (64 - set->shard_bits);
    return (unsigned)(shard * owners >> set->shard_bits);
}

/* The same turned round: an owner's keys spread from here up to the next owner's, modulo 2^64. */
static inline uint64_t gs_visited_least_spread(const gs_visited *set, unsigned owner,
                                               unsigned owners) {
    return (((uint64_t)owner << set->shard_bits) + owners - 1) / owners << (64 - set->shard_bits);
}

#endif
