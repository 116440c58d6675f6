#include "text/tile_set.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

gs_tile_set gs_tile_set_of(const char *tiles) {
    gs_tile_set set = {.matcher = gs_tile_matcher_at(0)};
    for (const unsigned char *tile = (const unsigned char *)tiles; *tile; tile++)
        set.by_low_half[*tile % 16] |= (uint8_t)(1U << *tile / 16);
    return set;
}

gs_tile_set gs_tile_set_printable(void) {
    gs_tile_set set = {.matcher = gs_tile_matcher_at(0)};
    memset(set.by_low_half, 0xFC, sizeof set.by_low_half);
    return set;
}

/* ---- For any processor */

static inline bool has(const gs_tile_set *set, char tile) {
    return set->by_low_half[(unsigned char)tile % 16] >> (unsigned char)tile / 16 & 1;
}

static size_t span_portable(const gs_tile_set *set, const char *text, size_t length) {
    size_t at = 0;
    for (bool all = true; at + 8 <= length; at += 8) {
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++) all &= has(set, text[at + i]);
        if (!all) break;
    }
    while (at < length && has(set, text[at])) at++;
    return at;
}

static void mark_row(const gs_tile_set *set, const gs_grid *grid, size_t row, uint64_t *squares) {
    const char *tiles = grid->tiles + gs_grid_cell(grid, row, 0);
    for (size_t column = 0; column < grid->columns; column++)
        squares[column / 8] |= (uint64_t)has(set, tiles[column]) << (row % 8 * 8 + column % 8);
}

static void plane_portable(const gs_tile_set *set, const gs_grid *grid, uint64_t *plane,
                           size_t across) {
    for (size_t row = 0; row < grid->rows; row++)
        mark_row(set, grid, row, plane + row / 8 * across);
}

/* ---- For AVX2 */

#if defined(__x86_64__)
#define AVX2 __attribute__((target("avx2")))

AVX2 static inline __m256i table_of(const gs_tile_set *set) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)set->by_low_half));
}

/* Returns a bit for each of 32 bytes that is in the set. A shuffle looks up each half of a byte,
 * and gives 0 for a byte beyond ASCII. */
AVX2 static inline uint32_t match(__m256i table, const char *text) {
    __m256i bytes = _mm256_loadu_si256((const void *)text);
    __m256i high = _mm256_and_si256(_mm256_srli_epi16(bytes, 4), _mm256_set1_epi8(7));
    __m256i bit = _mm256_shuffle_epi8(_mm256_set1_epi64x((long long)0x8040201008040201), high);
    __m256i found = _mm256_and_si256(_mm256_shuffle_epi8(table, bytes), bit);
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(found, bit));
}

AVX2 static size_t span_avx2(const gs_tile_set *set, const char *text, size_t length) {
    if (length < 32) return span_portable(set, text, length);
    __m256i table = table_of(set);
    for (size_t at = 0; at < length; at += 32) {
        if (at + 32 > length) at = length - 32; /* The last load overlaps the one before. */
        uint32_t others = ~match(table, text + at);
        if (others) return at + (size_t)__builtin_ctz(others);
    }
    return length;
}

/* Turns 32 bits of each of 8 rows into 4 squares. */
AVX2 static inline __m256i to_squares(const uint32_t rows[8]) {
    __m256i by_square =
        _mm256_shuffle_epi8(_mm256_loadu_si256((const void *)rows),
                            _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2,
                                                                      6, 10, 14, 3, 7, 11, 15)));
    return _mm256_permutevar8x32_epi32(by_square, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

/* A load may run past the end of its row into the next, but not past the end of the grid. */
AVX2 static void plane_avx2(const gs_tile_set *set, const gs_grid *grid, uint64_t *plane,
                            size_t across) {
    const gs_grid local = *grid;
    __m256i table = table_of(set);
    size_t safe_rows = local.rows;
    while (safe_rows && gs_grid_cell(&local, safe_rows - 1, local.columns) + 32 > local.cells)
        safe_rows--;
    for (size_t row = 0; row < safe_rows; row += 8)
        for (size_t column = 0; column < local.columns; column += 32) {
            size_t width = local.columns - column < 32 ? local.columns - column : 32;
            uint32_t rows[8], wanted = UINT32_MAX >> (32 - width);
            const char *tiles = local.tiles + gs_grid_cell(&local, row, column);
#pragma GCC unroll 8
            for (size_t i = 0; i < 8; i++)
                rows[i] = row + i < safe_rows ? match(table, tiles + i * local.stride) & wanted : 0;
            uint64_t squares[4], *out = plane + row / 8 * across + column / 8;
            _mm256_storeu_si256((void *)(width == 32 ? out : squares), to_squares(rows));
            for (size_t i = 0; width < 32 && 8 * i < width; i++) out[i] = squares[i];
        }
    for (size_t row = safe_rows; row < local.rows; row++)
        mark_row(set, grid, row, plane + row / 8 * across);
}
#endif

const gs_tile_matcher *gs_tile_matcher_at(unsigned preference) {
    static const gs_tile_matcher portable = {span_portable, plane_portable};
#if defined(__x86_64__)
    static const gs_tile_matcher avx2 = {span_avx2, plane_avx2};
    if (__builtin_cpu_supports("avx2") && preference-- == 0) return &avx2;
#endif
    return preference == 0 ? &portable : NULL;
}
