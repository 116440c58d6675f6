#include "visited/hash_table.h"

#include <string.h>

enum {
    FIRST_BUCKET_BITS = 4,
    LONE_BUCKET_BITS = 17, /* past 8 MiB the set is sharded, so that it grows a part at a time */
    LEAST_SHARD_BITS = 3,
};

static unsigned bucket_bits(const gs_shard *shard) { return gs_bits_for(shard->mask + 1); }

static unsigned slots(const gs_shard *shard) {
    return shard->is_short ? GS_SHORT_SLOTS : GS_LONG_SLOTS;
}

static unsigned used_slots(const gs_shard *shard, const gs_bucket *bucket) {
    return shard->is_short ? bucket->shorts[GS_SHORT_SLOTS]
                           : (unsigned)bucket->longs[GS_LONG_SLOTS];
}

static gs_word *state_in(const gs_hash *set, const gs_shard *shard, uint64_t at, unsigned slot) {
    return shard->states + (at * GS_SHORT_SLOTS + slot) * set->base.model->words;
}

static size_t size_of_states(const gs_hash *set, const gs_shard *shard) {
    return (shard->mask + 1) * GS_SHORT_SLOTS * set->base.model->words * sizeof(gs_word);
}

/* Two keys with the same short slot have homes at least GS_REACH apart, if slot and position
 * overlap in GS_REACH_BITS bits. Neither can then be met in a search for the other. */
static bool short_slots_suffice(const gs_hash *set, unsigned bits) {
    return !set->base.keys_suffice || set->key_bits <= 32 ||
           (bits >= GS_REACH_BITS &&
            set->base.shard_bits + bits + 32 >= set->key_bits + GS_REACH_BITS);
}

static void free_shard(const gs_hash *set, const gs_shard *shard) {
    gs_budget_free(set->base.budget, shard->buckets, (shard->mask + 1) * sizeof(gs_bucket));
    gs_budget_free(set->base.budget, shard->states, size_of_states(set, shard));
}

static bool make_shard(const gs_hash *set, gs_shard *shard, unsigned bits) {
    gs_shard made = {.mask = (UINT64_C(1) << bits) - 1,
                     .shift = 64 - set->base.shard_bits - bits,
                     .is_short = short_slots_suffice(set, bits)};
    made.buckets = gs_budget_alloc(set->base.budget, sizeof(gs_bucket) << bits);
    if (made.buckets && !set->base.keys_suffice)
        made.states = gs_budget_alloc(set->base.budget, size_of_states(set, &made));
    if (!made.buckets || (!made.states && !set->base.keys_suffice)) {
        free_shard(set, &made);
        return false;
    }
    *shard = made;
    return true;
}

/* False if no bucket within reach has room. */
static inline bool place(const gs_hash *set, gs_shard *shard, uint64_t key, const gs_word *state) {
    for (uint64_t away = 0; away < GS_REACH; away++) {
        uint64_t at = ((key >> shard->shift) + away) & shard->mask;
        gs_bucket *bucket = &shard->buckets[at];
        unsigned slot = used_slots(shard, bucket);
        if (slot == slots(shard)) continue;
        if (shard->is_short) {
            bucket->shorts[slot] = (uint32_t)(key >> set->slot_shift);
            bucket->shorts[GS_SHORT_SLOTS] = slot + 1;
        } else {
            bucket->longs[slot] = key;
            bucket->longs[GS_LONG_SLOTS] = slot + 1;
        }
        if (state) gs_state_copy(state_in(set, shard, at, slot), state, set->base.model->words);
        if (away) shard->displaced++;
        return true;
    }
    return false;
}

static inline uint64_t key_in(const gs_hash *set, const gs_shard *shard, uint64_t at,
                              unsigned slot) {
    if (shard->states) return gs_state_hash(state_in(set, shard, at, slot), set->base.model->words);
    if (!shard->is_short) return shard->buckets[at].longs[slot];
    uint64_t tail = (uint64_t)shard->buckets[at].shorts[slot] << set->slot_shift;
    if (set->key_bits <= 32) return tail;
    uint64_t away = (at - (tail >> shard->shift)) % GS_REACH;
    uint64_t home =
        (uint64_t)(shard - set->shards) * (shard->mask + 1) + ((at - away) & shard->mask);
    return home << shard->shift | tail;
}

/* Copies a shard's keys into `only`, or if that is NULL into the shards of `to`. */
static bool copy_keys(const gs_hash *from, const gs_shard *shard, const gs_hash *to,
                      gs_shard *only) {
    for (uint64_t at = 0; at <= shard->mask; at++)
        for (unsigned slot = used_slots(shard, &shard->buckets[at]); slot-- > 0;) {
            uint64_t key = key_in(from, shard, at, slot);
            const gs_word *state = shard->states ? state_in(from, shard, at, slot) : NULL;
            if (!place(to, only ? only : gs_hash_shard(to, key), key, state)) return false;
        }
    return true;
}

void gs_hash_free_shards(gs_hash *set) {
    size_t count = (size_t)1 << set->base.shard_bits;
    for (size_t i = 0; set->shards && i < count; i++) free_shard(set, &set->shards[i]);
    gs_budget_free(set->base.budget, set->shards, count * sizeof(gs_shard));
}

void gs_hash_empty_shard(gs_shard *shard) {
    memset(shard->buckets, 0, (shard->mask + 1) * sizeof(gs_bucket));
    shard->displaced = 0;
}

/* Rebuilds the set with at least 2^total_bits buckets. */
static bool rebuild(gs_hash *set, unsigned shard_bits, unsigned total_bits) {
    size_t count = (size_t)1 << shard_bits;
    unsigned bits =
        total_bits > shard_bits + FIRST_BUCKET_BITS ? total_bits - shard_bits : FIRST_BUCKET_BITS;
    for (;; bits++) {
        gs_hash next = *set;
        next.base.shard_bits = shard_bits;
        next.shards = gs_budget_alloc(set->base.budget, count * sizeof(gs_shard));
        bool made = next.shards != NULL, copied = true;
        for (size_t i = 0; made && i < count; i++) made = make_shard(&next, &next.shards[i], bits);
        for (size_t i = 0; made && copied && set->shards && i >> set->base.shard_bits == 0; i++)
            copied = copy_keys(set, &set->shards[i], &next, NULL);
        if (made && copied) {
            gs_hash_free_shards(set);
            *set = next;
            return true;
        }
        gs_hash_free_shards(&next);
        if (!made) return false;
    }
}

bool gs_hash_reshard(gs_hash *set, unsigned shard_bits) {
    unsigned total_bits = set->shards ? set->base.shard_bits + bucket_bits(set->shards) : 0;
    return rebuild(set, shard_bits, total_bits);
}

static bool grow(gs_hash *set, gs_shard *shard) {
    unsigned bits = bucket_bits(shard);
    if (!set->shared && set->base.shard_bits == 0 &&
        (shard->mask + 1) * (shard->states ? 2 * set->base.model->words : 1) >> LONE_BUCKET_BITS)
        return rebuild(set, LEAST_SHARD_BITS, bits + 1);
    for (;;) {
        gs_shard larger;
        if (!make_shard(set, &larger, ++bits)) return false;
        bool copied = copy_keys(set, shard, set, &larger);
        free_shard(set, copied ? shard : &larger);
        if (!copied) continue;
        *shard = larger;
        return true;
    }
}

bool gs_hash_holds(const gs_hash *set, uint64_t key, const gs_word *state) {
    const gs_shard *shard = gs_hash_shard(set, key);
    uint32_t tail = (uint32_t)(key >> set->slot_shift);
    for (uint64_t away = 0; away < GS_REACH; away++) {
        uint64_t at = ((key >> shard->shift) + away) & shard->mask;
        const gs_bucket *bucket = &shard->buckets[at];
        unsigned used = used_slots(shard, bucket);
        unsigned matches =
            shard->is_short ? gs_match_shorts(bucket, tail) : gs_match_longs(bucket, key);
        matches &= (1U << used) - 1;
        if (!state && ((matches != 0) | (used < slots(shard)))) return matches;
        for (; matches; matches &= matches - 1) {
            const gs_word *held = state_in(set, shard, at, (unsigned)__builtin_ctz(matches));
            if (!gs_state_compare(held, state, set->base.model->words)) return true;
        }
        if (used < slots(shard)) break;
    }
    return false;
}

bool gs_hash_add(gs_hash *set, uint64_t key, const gs_word *state) {
    for (;;) {
        gs_shard *shard = gs_hash_shard(set, key);
        /* A key displaced for every third bucket means about three quarters full. */
        if (shard->displaced <= shard->mask / 3 && place(set, shard, key, state)) return true;
        if (!grow(set, shard)) return false;
    }
}
