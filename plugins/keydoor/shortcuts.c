#include "shortcuts.h"

#include "heap.h"
#include "trips.h"

/* Emits the step that a walk to the place makes, if it makes one. */
static inline void arrive(const kd_game *game, const gs_word *state, size_t player, uint32_t place,
                          uint32_t length, gs_sink *out) {
    kd_tile tile = game->places[place].tile;
    kd_entry entry = kd_enter(game, state, tile);
    if (entry == KD_BLOCKED || !kd_ends_step(game, state, tile, entry)) return;
    gs_word *next = gs_draft(out, state);
    kd_move(game, next, player, place);
    if (entry == KD_CHANGE) gs_flip_bit(next, tile.flag);
    gs_emit_weighted(out, next, length);
}

/* ---- With trips: the first open one to each place */

static void take_trips(const kd_game *game, const gs_word *state, size_t player, gs_sink *out) {
    const kd_place *origin = &game->places[kd_position(game, state, player)];
    uint32_t served = UINT32_MAX;
    for (uint32_t done = 0; done < origin->trip_count; done += 64) {
        /* Few are open, and which cannot be predicted, so they are first sifted without a branch.
         */
        const kd_trip *trips = origin->trips + done;
        uint64_t open = 0;
        for (uint32_t i = origin->trip_count - done < 64 ? origin->trip_count - done : 64; i-- > 0;)
            open = 2 * open + ((*state & trips[i].tested) == trips[i].wanted);
        for (; open; open &= open - 1) {
            const kd_trip *trip = &trips[__builtin_ctzll(open)];
            if (trip->to != served) arrive(game, state, player, trip->to, trip->length, out);
            served = trip->to;
        }
    }
}

/* ---- Without: the places that one player can walk to in this state, nearest first */

/* The scratch memory holds the arrays. */
typedef struct {
    kd_heap heap;
    uint32_t *best; /* by place: the complement of the least distance yet, so that 0 is "far" */
    uint32_t *touched;
    size_t touched_count;
} walk;

size_t kd_leap_scratch(const kd_game *game) {
    return (game->corridor_count + 1) * sizeof(uint64_t) + 2 * game->place_count * sizeof(uint32_t);
}

static inline bool improves(walk *self, uint32_t place, uint32_t distance) {
    if (~distance <= self->best[place]) return false;
    if (!self->best[place]) self->touched[self->touched_count++] = place;
    self->best[place] = ~distance;
    return true;
}

/* Only places to be walked through go on the heap. Those where a step ends just keep their
 * distance. */
static inline void follow_corridors(walk *self, const kd_game *game, const gs_word *state,
                                    const kd_place *from, uint32_t distance) {
    for (uint32_t i = 0; i < from->corridor_count; i++) {
        kd_corridor way = from->corridors[i];
        if (!improves(self, way.to, distance + way.length)) continue;
        kd_tile tile = game->places[way.to].tile;
        kd_entry entry = kd_enter(game, state, tile);
        if (entry != KD_BLOCKED && !kd_ends_step(game, state, tile, entry))
            kd_heap_add(&self->heap, distance + way.length, way.to);
    }
}

static void find_ways(const kd_game *game, const gs_word *state, size_t player, gs_sink *out) {
    walk self = {.heap.items = out->scratch};
    self.best = (uint32_t *)(self.heap.items + game->corridor_count + 1);
    self.touched = self.best + game->place_count;
    uint32_t origin = (uint32_t)kd_position(game, state, player);
    if (game->places[origin].tile.role != KD_SWITCH) improves(&self, origin, 0);
    follow_corridors(&self, game, state, &game->places[origin], 0);
    for (uint32_t distance; self.heap.size;) {
        uint32_t place = kd_heap_take(&self.heap, &distance);
        if (~distance == self.best[place])
            follow_corridors(&self, game, state, &game->places[place], distance);
    }
    while (self.touched_count) {
        uint32_t place = self.touched[--self.touched_count], distance = ~self.best[place];
        self.best[place] = 0;
        if (distance) arrive(game, state, player, place, distance, out);
    }
}

void kd_leap(const kd_game *game, const gs_word *state, gs_sink *out) {
    for (size_t player = 0; player < game->level.players; player++)
        if (game->has_trips) take_trips(game, state, player, out);
        else find_ways(game, state, player, out);
}
