/* The hash set's inner loop. It is written once, and compiled for each kind of processor with a
 * different way to compare a key with a whole bucket. */
#include "visited/hash_table.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

#define INLINE static inline __attribute__((always_inline))

/* These give a bit for each word of the bucket that equals the value, in use or not. */
typedef unsigned match_short(const gs_bucket *bucket, uint32_t value);
typedef unsigned match_long(const gs_bucket *bucket, uint64_t value);

typedef enum { SEEN, ADDED, FULL } outcome;

/* Stores the key whether or not it is new, and counts it only if so, which needs no branch. In a
 * full bucket that store lands on the count, which is written again just after. */
INLINE outcome try_bucket(gs_bucket *bucket, bool is_short, uint64_t key, unsigned slot_shift,
                          match_short *shorts, match_long *longs) {
    unsigned is_new;
    if (is_short) {
        uint32_t tail = (uint32_t)(key >> slot_shift), used = bucket->shorts[GS_SHORT_SLOTS];
        is_new = (shorts(bucket, tail) & ((1U << used) - 1)) == 0;
        if (__builtin_expect(used + is_new > GS_SHORT_SLOTS, 0)) return FULL;
        bucket->shorts[used] = tail;
        bucket->shorts[GS_SHORT_SLOTS] = used + is_new;
    } else {
        uint64_t used = bucket->longs[GS_LONG_SLOTS];
        is_new = (longs(bucket, key) & ((1U << used) - 1)) == 0;
        if (__builtin_expect(used + is_new > GS_LONG_SLOTS, 0)) return FULL;
        bucket->longs[used] = key;
        bucket->longs[GS_LONG_SLOTS] = used + is_new;
    }
    return (outcome)is_new;
}

/* For a key whose home is full. FULL if the shard has to grow first. */
INLINE outcome try_beyond(gs_shard *shard, uint64_t key, unsigned slot_shift, match_short *shorts,
                          match_long *longs) {
    if (shard->displaced > shard->mask / 3) return FULL;
    for (uint64_t away = 1; away < GS_REACH; away++) {
        gs_bucket *bucket = &shard->buckets[((key >> shard->shift) + away) & shard->mask];
        outcome result = try_bucket(bucket, shard->is_short, key, slot_shift, shorts, longs);
        if (result == FULL) continue;
        shard->displaced += result;
        return result;
    }
    return FULL;
}

INLINE size_t probe(gs_hash *set, const uint64_t *keys, size_t count, uint64_t *added,
                    match_short *shorts, match_long *longs) {
    gs_hash view = *set; /* a local copy stays in registers across the stores */
    size_t found = 0;
    for (size_t i = 0; i < count && i < GS_AHEAD; i++) gs_hash_prefetch(&view, keys, count, i);
    for (size_t i = 0; i < count; i++) {
        gs_hash_prefetch(&view, keys, count, i + GS_AHEAD);
        uint64_t key = keys[i];
        gs_shard *shard = gs_hash_shard(&view, key);
        outcome result = try_bucket(gs_hash_home(shard, key), shard->is_short, key, view.slot_shift,
                                    shorts, longs);
        if (result == FULL) result = try_beyond(shard, key, view.slot_shift, shorts, longs);
        if (result == FULL) {
            result = gs_hash_holds(set, key, NULL) ? SEEN : ADDED;
            if (result == ADDED && !gs_hash_add(set, key, NULL)) return GS_INSERT_FAILED;
            view = *set;
        }
        added[found] = key;
        found += result;
    }
    return found;
}

static size_t probe_portable(gs_hash *set, const uint64_t *keys, size_t count, uint64_t *added) {
    return probe(set, keys, count, added, gs_match_shorts, gs_match_longs);
}

#if defined(__x86_64__)
#define AVX2 __attribute__((target("avx2,bmi,bmi2")))
#define AVX512 __attribute__((target("avx512f,bmi,bmi2")))

AVX2 static inline unsigned shorts_avx2(const gs_bucket *bucket, uint32_t value) {
    const __m256i *halves = (const void *)bucket;
    __m256i wanted = _mm256_set1_epi32((int)value);
    int low = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(halves[0], wanted)));
    int high = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(halves[1], wanted)));
    return (unsigned)(low | high << 8);
}

AVX2 static inline unsigned longs_avx2(const gs_bucket *bucket, uint64_t value) {
    const __m256i *halves = (const void *)bucket;
    __m256i wanted = _mm256_set1_epi64x((long long)value);
    int low = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(halves[0], wanted)));
    int high = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(halves[1], wanted)));
    return (unsigned)(low | high << 4);
}

AVX2 static size_t probe_avx2(gs_hash *set, const uint64_t *keys, size_t count, uint64_t *added) {
    return probe(set, keys, count, added, shorts_avx2, longs_avx2);
}

AVX512 static inline unsigned shorts_avx512(const gs_bucket *bucket, uint32_t value) {
    return _mm512_cmpeq_epi32_mask(_mm512_load_si512(bucket), _mm512_set1_epi32((int)value));
}

AVX512 static inline unsigned longs_avx512(const gs_bucket *bucket, uint64_t value) {
    return _mm512_cmpeq_epi64_mask(_mm512_load_si512(bucket), _mm512_set1_epi64((long long)value));
}

AVX512 static size_t probe_avx512(gs_hash *set, const uint64_t *keys, size_t count,
                                  uint64_t *added) {
    return probe(set, keys, count, added, shorts_avx512, longs_avx512);
}
#endif

gs_probe *gs_hash_probe(unsigned preference) {
#if defined(__x86_64__)
    bool bmi = __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    if (bmi && __builtin_cpu_supports("avx512f") && preference-- == 0) return probe_avx512;
    if (bmi && __builtin_cpu_supports("avx2") && preference-- == 0) return probe_avx2;
#endif
    return preference == 0 ? probe_portable : NULL;
}
