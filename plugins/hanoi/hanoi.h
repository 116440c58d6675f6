/* What the rules in hanoi.c share with their faster form in blocks.c.
 *
 * The state gives each disc's peg, in two or three bits, with the smallest disc first. No disc
 * straddles two words, so all the discs in a word can be compared with a peg at once. */
#ifndef HANOI_H
#define HANOI_H

#include <gridsearch/plugin.h>

enum { LEAST_PEGS = 3, MOST_PEGS = 8, MOST_DISCS = 100, MOST_WORDS = 5 };

typedef struct {
    unsigned pegs, discs, disc_bits, words;
    gs_word ones[MOST_WORDS]; /* the lowest bit of each disc */
} tower;

static inline size_t first_bit_of(const tower *self, unsigned disc) {
    unsigned in_a_word = 64 / self->disc_bits;
    return disc / in_a_word * 64 + disc % in_a_word * self->disc_bits;
}

static inline unsigned peg_of(const tower *self, const gs_word *state, unsigned disc) {
    return (unsigned)gs_field(state, first_bit_of(self, disc), self->disc_bits);
}

extern const gs_blocks tower_blocks;

#endif
