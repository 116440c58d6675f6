#include "tour_bound.h"

#include "errands.h"

enum { MOST_PLAYERS = 8, SPARE = 4, POLL_EVERY = 1 << 12 };

/* The errands of one tour. A subset has a bit for each. */
typedef struct {
    const kd_errands *list;
    const kd_errand *errands[KD_MOST_TOURED];
    unsigned count;
    uint32_t needed, keys;
    uint32_t earlier[KD_MOST_TOURED]; /* the subset of each one's prerequisites */
    kd_set doors[KD_MOST_TOURED];     /* the doors that spend a key among those */
} plan;

/* ---- Choosing the errands */

static bool is_own(const kd_game *game, const kd_errand *errand, size_t player) {
    for (size_t other = 0; other < game->level.players; other++)
        if (other != player && errand->distances[other] < KD_FAR) return false;
    return true;
}

/* Each is as far as possible from the start and from those before it. With `counts_keys`, the keys
 * that are spent come first. */
static void choose(const kd_game *game, size_t player, unsigned most, bool counts_keys,
                   plan *self) {
    const kd_errands *list = self->list;
    uint32_t gaps[KD_CHARACTERS] = {0};
    for (size_t i = 0; i < list->count; i++)
        if (is_own(game, &list->errands[i], player) && (counts_keys || list->errands[i].is_needed))
            gaps[i] = list->errands[i].distances[player];
    while (self->count < most) {
        size_t best = 0;
        for (size_t i = 0, top = 0; i < list->count; i++) {
            size_t rank =
                gaps[i] + (gaps[i] && counts_keys && list->errands[i].is_spent ? KD_FAR : 0U);
            if (rank > top) top = rank, best = i;
        }
        if (!gaps[best]) return;
        self->errands[self->count++] = &list->errands[best];
        for (size_t i = 0; i < list->count; i++) {
            uint32_t gap = list->errands[i].distances[list->errands[best].node];
            if (gap < gaps[i]) gaps[i] = gap;
        }
    }
}

static void find_order(plan *self) {
    for (unsigned i = 0; i < self->count; i++) {
        kd_set before = self->list->before.of_node[self->errands[i]->node];
        self->needed |= (uint32_t)self->errands[i]->is_needed << i;
        self->keys |= (uint32_t)self->errands[i]->is_spent << i;
        self->doors[i] = kd_intersection(before, self->list->doors);
        for (unsigned other = 0; other < self->count; other++)
            self->earlier[i] |=
                (uint32_t)(other != i && kd_set_has(before, self->errands[other]->flag)) << other;
    }
}

/* ---- The tables */

static inline uint32_t shortest_tour(const kd_tour *tour, size_t node, uint32_t subset) {
    const uint32_t *distances = tour->distances + node * (tour->count + 1),
                   *rest = tour->rest + (size_t)subset * (tour->count + 1);
    uint32_t least = distances[tour->count] + rest[tour->count];
    for (; subset; subset &= subset - 1) {
        uint32_t length = distances[__builtin_ctz(subset)] + rest[__builtin_ctz(subset)];
        least = length < least ? length : least;
    }
    return least < KD_FAR ? least : KD_FAR;
}

/* A key that is not part of the tour may have been fetched already. */
static bool has_keys_for(const plan *self, uint32_t subset, kd_set doors) {
    return !self->keys || __builtin_popcountll(doors.words[0]) +
                                  __builtin_popcountll(doors.words[1]) +
                                  __builtin_popcount(subset & self->keys) <=
                              (int)self->list->key_count;
}

static void fill_row(const plan *self, const kd_tour *tour, uint32_t subset, uint32_t *rest) {
    kd_set opened = {0};
    for (uint32_t done = ~subset & ((1U << self->count) - 1); done; done &= done - 1) {
        if (self->earlier[__builtin_ctz(done)] & subset) return; /* No play leaves this subset. */
        opened = kd_union(opened, self->doors[__builtin_ctz(done)]);
    }
    kd_set at_end =
        kd_union(opened, kd_intersection(self->list->before.of_goal, self->list->doors));
    rest[self->count] = !(subset & self->needed) && has_keys_for(self, subset, at_end) ? 0 : KD_FAR;
    for (uint32_t left = subset; left; left &= left - 1) {
        int next = __builtin_ctz(left);
        bool may_be_next = !(self->earlier[next] & subset) &&
                           has_keys_for(self, subset, kd_union(opened, self->doors[next]));
        rest[next] = may_be_next
                         ? shortest_tour(tour, self->errands[next]->node, subset ^ 1U << next)
                         : KD_FAR;
    }
}

static bool add_tour(gs_host *host, kd_game *game, size_t player, const plan *self) {
    size_t width = self->count + 1;
    kd_tour *tour = gs_alloc(host, 1, sizeof *tour);
    uint32_t *distances = gs_alloc(host, game->node_count * width, sizeof *distances);
    uint32_t *rest = gs_alloc(host, width << self->count, sizeof *rest);
    if (!tour || !distances || !rest) return false;
    *tour =
        (kd_tour){player, self->count, .distances = distances, .rest = rest, .next = game->tours};
    game->tours = tour;
    for (unsigned i = 0; i < self->count; i++) tour->flags[i] = self->errands[i]->flag;
    for (size_t node = 0; node < game->node_count; node++) {
        for (unsigned i = 0; i < self->count; i++) *distances++ = self->errands[i]->distances[node];
        *distances++ = self->list->to_end[node];
    }
    for (uint32_t subset = 0; subset >> self->count == 0; subset++) {
        if (subset % POLL_EVERY == 0 && gs_stopped(host)) return false;
        fill_row(self, tour, subset, rest + subset * width);
    }
    return true;
}

/* The search visits about 2^choices states, and a table should cost no more than that. A state
 * costs as much as 2^SPARE rows. The table leaves most of the memory to the search, too. */
static unsigned table_size(gs_host *host, const kd_game *game, unsigned choices) {
    unsigned most = choices < KD_MOST_TOURED - SPARE ? choices + SPARE : KD_MOST_TOURED;
    while (most && !gs_has_room(host, 4 * game->level.players * sizeof(uint32_t) *
                                          ((uint64_t)most << most)))
        most--;
    return most;
}

bool kd_tabulate_tours(gs_host *host, kd_game *game, unsigned choices) {
    kd_errands list = {0};
    if (game->level.players > MOST_PLAYERS) return true;
    if (!kd_list_errands(host, game, &list)) return false;
    for (size_t player = 0; list.count && player < game->level.players; player++)
        for (int counts_keys = 0; counts_keys <= (list.key_count > 0); counts_keys++) {
            plan self = {.list = &list};
            choose(game, player, table_size(host, game, choices + list.key_count / 2), counts_keys,
                   &self);
            find_order(&self);
            if (self.count && !add_tour(host, game, player, &self)) return false;
        }
    return true;
}

/* It is the sum, over the players, of each one's longest tour. */
uint64_t kd_tour_bound(const kd_game *game, const gs_word *state) {
    uint64_t bound = 0, longest = 0;
    for (const kd_tour *tour = game->tours; tour; tour = tour->next) {
        uint32_t subset = 0;
        for (unsigned i = 0; i < tour->count; i++)
            subset |= (uint32_t)!gs_bit(state, tour->flags[i]) << i;
        uint32_t length = shortest_tour(tour, kd_position(game, state, tour->player), subset);
        if (length == KD_FAR) return GS_UNREACHABLE;
        if (length > longest) longest = length;
        if (tour->next && tour->next->player == tour->player) continue;
        bound += longest;
        longest = 0;
    }
    return bound;
}
