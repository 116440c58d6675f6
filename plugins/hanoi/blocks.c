/* The rules of hanoi.c again, for many states at a time. Read the discs' pegs as the digits of a
 * number. The smallest two or three discs then give the lane, and the larger ones the block. */
#include "hanoi.h"

#include <gridsearch/blocks.h>

enum { MOST_SMALL = 3 };

typedef struct {
    const tower *tower;
    unsigned pegs, small; /* `small` counts the discs that give the lane. */
    uint64_t lane_count, block_count;
    uint64_t ones; /* the lowest bit of each digit of a block's number, if that is a power of 2 */

    /* These are sets of lanes. */
    uint64_t on_top[MOST_SMALL];          /* The small disc has none above it. */
    uint64_t on_first_peg[MOST_SMALL];    /* The small disc is on the first peg. */
    uint64_t clear[MOST_PEGS][MOST_PEGS]; /* No small disc is on either peg. */
} layout;

static unsigned most_small(unsigned pegs) { return pegs <= 4 ? 3 : 2; }

static unsigned small_discs(const tower *self) {
    return self->discs < most_small(self->pegs) ? self->discs : most_small(self->pegs);
}

static uint64_t count_blocks(const void *instance) {
    const tower *self = instance;
    uint64_t count = 1;
    for (unsigned disc = small_discs(self); disc < self->discs; disc++)
        if ((count *= self->pegs) >> 48) return 0;
    return count;
}

static void describe_lane(layout *self, unsigned lane) {
    uint64_t bit = UINT64_C(1) << lane;
    unsigned taken = 0;
    for (unsigned disc = 0; disc < self->small; disc++, lane /= self->pegs) {
        unsigned peg = lane % self->pegs;
        if (!(taken >> peg & 1)) self->on_top[disc] |= bit;
        if (peg == 0) self->on_first_peg[disc] |= bit;
        taken |= 1U << peg;
    }
    for (unsigned a = 0; a < self->pegs; a++)
        for (unsigned b = 0; b < self->pegs; b++)
            if (!((taken >> a | taken >> b) & 1)) self->clear[a][b] |= bit;
}

static bool make_layout(gs_host *host, const void *instance, void *tables) {
    (void)host;
    const tower *puzzle = instance;
    layout *self = tables;
    *self = (layout){.tower = puzzle,
                     .pegs = puzzle->pegs,
                     .small = small_discs(puzzle),
                     .lane_count = 1,
                     .block_count = count_blocks(puzzle)};
    self->ones = (self->block_count - 1) / (self->pegs - 1);
    for (unsigned disc = 0; disc < self->small; disc++) self->lane_count *= self->pegs;
    for (unsigned lane = 0; lane < self->lane_count; lane++) describe_lane(self, lane);
    return true;
}

static uint64_t place_of(const void *tables, const gs_word *state) {
    const layout *self = tables;
    uint64_t digits = 0;
    for (unsigned disc = self->tower->discs; disc-- > 0;)
        digits = digits * self->pegs + peg_of(self->tower, state, disc);
    return digits / self->lane_count * 64 + digits % self->lane_count;
}

static void state_at(const void *tables, uint64_t place, gs_word *state) {
    const layout *self = tables;
    const tower *puzzle = self->tower;
    uint64_t digits = place / 64 * self->lane_count + place % 64;
    for (unsigned word = 0; word < puzzle->words; word++) state[word] = 0;
    for (unsigned disc = 0; disc < puzzle->discs; disc++, digits /= self->pegs)
        gs_set_field(state, first_bit_of(puzzle, disc), puzzle->disc_bits, digits % self->pegs);
}

/* A small disc that is on top may go to any peg on which it would be on top again. */
GS_LOOP uint64_t move_small_discs(const layout *self, uint64_t lanes, unsigned pegs) {
    uint64_t moved = 0;
#pragma GCC unroll 3
    for (unsigned disc = 0, step = 1; disc < most_small(pegs); disc++, step *= pegs) {
        uint64_t gathered = 0, every_peg = 0;
#pragma GCC unroll 8
        for (unsigned peg = 0; peg < pegs; peg++) {
            gathered |= (lanes & self->on_top[disc]) >> peg * step;
            every_peg |= UINT64_C(1) << peg * step;
        }
        moved |= (gathered & self->on_first_peg[disc]) * every_peg & self->on_top[disc];
    }
    return moved & ~lanes;
}

/* Gives, for each peg, the weight of the digit of its smallest large disc, or 0 if it has none. */
GS_LOOP void find_tops(const layout *self, uint64_t number, unsigned pegs, uint64_t *tops) {
    if (pegs & (pegs - 1)) {
        for (unsigned peg = 0; peg < pegs; peg++) tops[peg] = 0;
        for (uint64_t weight = 1; weight < self->block_count; weight *= pegs, number /= pegs)
            tops[number % pegs] = tops[number % pegs] ? tops[number % pegs] : weight;
        return;
    }
#pragma GCC unroll 8
    for (unsigned peg = 0; peg < pegs; peg++) {
        uint64_t differs = number ^ self->ones * peg;
        uint64_t on = ~(differs | differs >> 1 | differs >> (pegs / 4)) & self->ones;
        tops[peg] = on & -on;
    }
}

GS_LOOP void expand_on(const layout *self, gs_block from, unsigned pegs, gs_sink *out) {
    uint64_t tops[MOST_PEGS];
    gs_emit_block(out, from.number, move_small_discs(self, from.lanes, pegs));
    find_tops(self, from.number, pegs, tops);
#pragma GCC unroll 8
    for (unsigned b = 1; b < pegs; b++)
#pragma GCC unroll 8
        for (unsigned a = 0; a < b; a++) {
            uint64_t change = tops[a] - 1 < tops[b] - 1 ? tops[a] : -tops[b];
            gs_emit_block(out, from.number + change * (b - a), from.lanes & self->clear[a][b]);
        }
}

/* With the number of pegs as a constant, the loops above are unrolled and nothing is divided. */
static void expand(const void *tables, gs_block from, gs_sink *out) {
    switch (((const layout *)tables)->pegs) {
    case 3: expand_on(tables, from, 3, out); break;
    case 4: expand_on(tables, from, 4, out); break;
    case 5: expand_on(tables, from, 5, out); break;
    case 6: expand_on(tables, from, 6, out); break;
    case 7: expand_on(tables, from, 7, out); break;
    default: expand_on(tables, from, MOST_PEGS, out);
    }
}

/* The goal has the highest digit everywhere. */
static uint64_t goal_lanes(const void *tables, uint64_t number) {
    const layout *self = tables;
    return (uint64_t)(number == self->block_count - 1) << (self->lane_count - 1);
}

GS_BLOCKS(tower_blocks, .tables_size = sizeof(layout), .count = count_blocks,
          .prepare = make_layout, .place_of = place_of, .state_at = state_at, .expand = expand,
          .accepted = goal_lanes);
