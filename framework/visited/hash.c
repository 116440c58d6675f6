/* The hash back end: states to keys and back, and the interface. hash_table.h has the design. */
#include "visited/hash_table.h"

/* Odd multipliers, and their inverses modulo 2^64. */
#define FIRST UINT64_C(0x9E3779B97F4A7C15)
#define SECOND UINT64_C(0xD6E8FEB86659FD93)
#define UNDO_FIRST UINT64_C(0xF1DE83E19937733D)
#define UNDO_SECOND UINT64_C(0xCFEE444D8B59A89B)

/* Mixes the upper half of a key's bits into the lower half. Doing it twice undoes it. */
static inline uint64_t fold(uint64_t key, unsigned bits) {
    return key ^ (key >> (bits + 1) / 2 & UINT64_MAX << (64 - bits));
}

static inline uint64_t key_of(gs_word state, unsigned bits) {
    return fold(state * (FIRST << (64 - bits)), bits) * SECOND;
}

static inline gs_word state_of(uint64_t key, unsigned bits) {
    return fold(key * UNDO_SECOND, bits) * UNDO_FIRST >> (64 - bits);
}

static uint64_t fixed_size(const gs_model *model) {
    (void)model;
    return 0;
}

static void close_set(gs_visited *set) {
    gs_hash_free_shards((gs_hash *)set);
    gs_budget_free(set->budget, set, sizeof(gs_hash));
}

/* A power of two of owners divides the shards evenly; other numbers need more shards to come near.
 */
static unsigned shard_bits_for(unsigned owners) {
    return gs_bits_for(owners) + (owners & (owners - 1) ? 3 : 2);
}

static bool share(gs_visited *base, unsigned owners) {
    gs_hash *set = (gs_hash *)base;
    unsigned bits = shard_bits_for(owners);
    set->shared = bits <= base->shard_bits || gs_hash_reshard(set, bits);
    return set->shared;
}

static gs_visited *open_set(const gs_model *model, gs_budget *budget, unsigned rank,
                            unsigned ranks) {
    (void)rank;
    gs_hash *set = gs_budget_alloc(budget, sizeof *set);
    if (!set) return NULL;
    set->base = (gs_visited){.backend = &gs_hash_backend,
                             .model = model,
                             .budget = budget,
                             .keys_suffice = model->words == 1,
                             .key_mix = 1};
    set->key_bits = model->words == 1 ? (unsigned)model->space.state_bits : 64;
    set->slot_shift = set->key_bits <= 32 ? 32 : 64 - set->key_bits;
    set->probe = gs_hash_probe(0);
    if (ranks > 1 ? share(&set->base, ranks) : gs_hash_reshard(set, 0)) return &set->base;
    close_set(&set->base);
    return NULL;
}

static const uint64_t *compute_keys(const gs_visited *set, const gs_word *states, size_t count,
                                    uint64_t *room, const char **fault) {
    size_t words = set->model->words;
    unsigned bits = ((const gs_hash *)set)->key_bits;
    gs_word last_words = 0;
    if (words == 1)
        for (size_t i = 0; i < count; i++) {
            last_words |= states[i];
            room[i] = key_of(states[i], bits);
        }
    else
        for (size_t i = 0; i < count; i++) {
            last_words |= states[i * words + words - 1];
            room[i] = gs_state_hash(states + i * words, words);
        }
    if (!(last_words & gs_model_spare_bits(set->model))) return room;
    *fault = "a state has bits set beyond the declared state_bits";
    return NULL;
}

static size_t insert_wide(gs_hash *set, const uint64_t *keys, const gs_word *states, size_t count,
                          gs_word *added) {
    size_t words = set->base.model->words, found = 0;
    for (size_t i = 0; i < count && i < GS_AHEAD; i++) gs_hash_prefetch(set, keys, count, i);
    for (size_t i = 0; i < count; i++) {
        gs_hash_prefetch(set, keys, count, i + GS_AHEAD);
        const gs_word *state = states + i * words;
        if (gs_hash_holds(set, keys[i], state)) continue;
        if (!gs_hash_add(set, keys[i], state)) return GS_INSERT_FAILED;
        gs_state_copy(added + found++ * words, state, words);
    }
    return found;
}

static size_t insert(gs_visited *base, const uint64_t *keys, const gs_word *states, size_t count,
                     gs_word *added) {
    gs_hash *set = (gs_hash *)base;
    if (!base->keys_suffice) return insert_wide(set, keys, states, count, added);
    size_t found = set->probe(set, keys, count, added);
    if (found == GS_INSERT_FAILED) return found;
    unsigned bits = set->key_bits;
    for (size_t i = 0; i < found; i++) added[i] = state_of(added[i], bits);
    return found;
}

static void contains(const gs_visited *base, const uint64_t *keys, const gs_word *states,
                     size_t count, bool *marked) {
    const gs_hash *set = (const gs_hash *)base;
    for (size_t i = 0; i < count && i < GS_AHEAD; i++) gs_hash_prefetch(set, keys, count, i);
    for (size_t i = 0; i < count; i++) {
        gs_hash_prefetch(set, keys, count, i + GS_AHEAD);
        const gs_word *state = base->keys_suffice ? NULL : states + i * base->model->words;
        marked[i] = gs_hash_holds(set, keys[i], state);
    }
}

static void clear(gs_visited *set, unsigned owner, unsigned owners) {
    for (uint64_t shard = 0; shard >> set->shard_bits == 0; shard++)
        if (shard * owners >> set->shard_bits == owner)
            gs_hash_empty_shard(&((gs_hash *)set)->shards[shard]);
}

const gs_backend gs_hash_backend = {
    .name = "hash",
    .fixed_size = fixed_size,
    .open = open_set,
    .close = close_set,
    .share = share,
    .compute_keys = compute_keys,
    .insert = insert,
    .contains = contains,
    .clear = clear,
};
