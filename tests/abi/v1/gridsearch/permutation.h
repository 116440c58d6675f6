/* Optional helpers for states that are permutations: a dense rank, and parity.
 * gridsearch-plugin(3) is their manual.
 *
 * A permutation of the numbers from 0 to count - 1, with count at most 16, is packed in a word,
 * four bits to a number, the first one lowest. */
#ifndef GRIDSEARCH_PERMUTATION_H
#define GRIDSEARCH_PERMUTATION_H

#include <gridsearch/plugin.h>

static inline uint64_t gs_factorial(unsigned count) {
    uint64_t product = 1;
    while (count > 1) product *= count--;
    return product;
}

/* The rank, in dictionary order, of the first `length` numbers: below count! / (count - length)!.
 * A length of count - 1 ranks the whole permutation. If all the permutations in play have the same
 * parity, count - 2 tells them apart, in half the range. */
static inline uint64_t gs_permutation_rank(gs_word packed, unsigned count, unsigned length) {
    /* Four bits for each number: how many smaller ones have not come yet. */
    uint64_t smaller = UINT64_C(0xFEDCBA9876543210), rank = 0;
    for (unsigned i = 0; i < length; i++, packed >>= 4) {
        unsigned shift = (unsigned)(packed & 15) * 4;
        rank = rank * (count - i) + (smaller >> shift & 15);
        smaller -= UINT64_C(0x1111111111111110) << shift;
    }
    return rank;
}

/* Whether it takes an odd number of swaps to sort. */
static inline bool gs_permutation_is_odd(gs_word packed, unsigned count) {
    bool odd = false;
    for (unsigned i = 0; i < count; i++)
        for (unsigned j = i + 1; j < count; j++)
            odd = odd != ((packed >> 4 * i & 15) > (packed >> 4 * j & 15));
    return odd;
}

#endif
