#include "trips.h"

#include "heap.h"

/* Past these, finding the way afresh in each state is the better bargain. */
enum { TRIPS_A_PLACE = 8, MOST_WORK = 1 << 20 };

typedef struct {
    kd_trip trip;
    uint32_t next; /* the next kept one with the same end, from 1 */
} candidate;

typedef struct {
    const kd_game *game;
    candidate *candidates;
    uint32_t count, capacity;
    uint32_t *first_kept; /* by place, from 1 */
    kd_heap heap;
    uint64_t work;
} planner;

/* Adds a condition on a flag. False if the trip has the opposite one. */
static bool require(kd_trip *trip, uint32_t flag, bool set) {
    gs_word bit = (gs_word)1 << flag, wanted = set ? bit : 0;
    if (trip->tested & bit) return (trip->wanted & bit) == wanted;
    trip->tested |= bit;
    trip->wanted |= wanted;
    return true;
}

/* Adds what it takes to walk on from the trip's end, changing nothing. False if nothing would do.
 * To pass an exit at which play ends is harmless, since stopping there is shorter. */
static bool pass_through(const kd_game *game, kd_trip *trip) {
    kd_tile tile = game->places[trip->to].tile;
    if (tile.role == KD_EXIT || tile.role == KD_TELEPORT) return true;
    if (tile.role == KD_SWITCH || kd_is_waiting_place(game, tile)) return false;
    return require(trip, tile.flag, tile.role != KD_SWITCH_OPEN);
}

/* Adds what it takes for a step to end there. False if none ever does. */
static bool stop_at(const kd_game *game, kd_trip *trip) {
    kd_tile tile = game->places[trip->to].tile;
    if (tile.role == KD_EXIT || tile.role == KD_SWITCH || kd_is_waiting_place(game, tile))
        return true;
    return tile.role >= KD_KEY && tile.role <= KD_ITEM && tile.role != KD_DOOR &&
           require(trip, tile.flag, false);
}

/* The link at the end of the kept trips to the same place; NULL if one of them asks no more. */
static uint32_t *room_for(planner *self, const kd_trip *trip) {
    uint32_t *link = &self->first_kept[trip->to];
    for (self->work++; *link; link = &self->candidates[*link - 1].next, self->work++) {
        const kd_trip *kept = &self->candidates[*link - 1].trip;
        if (!(kept->tested & ~trip->tested) && (trip->wanted & kept->tested) == kept->wanted)
            return NULL;
    }
    return link;
}

/* These return false if there is too much to do. */
static bool extend(planner *self, kd_trip trip) {
    const kd_place *from = &self->game->places[trip.to];
    for (uint32_t i = 0; i < from->corridor_count; i++) {
        kd_trip longer = {trip.tested, trip.wanted, from->corridors[i].to, 0};
        if (!room_for(self, &longer)) continue;
        if (self->count == self->capacity ||
            __builtin_add_overflow(trip.length, from->corridors[i].length, &longer.length))
            return false;
        self->candidates[self->count] = (candidate){longer, 0};
        kd_heap_add(&self->heap, longer.length, self->count++);
    }
    return self->work <= MOST_WORK;
}

static bool find_trips(planner *self, uint32_t origin) {
    memset(self->first_kept, 0, self->game->place_count * sizeof *self->first_kept);
    self->work += self->game->place_count;
    /* Staying put beats any round trip, except to a switch. */
    self->candidates[0] = (candidate){.trip.to = origin};
    self->first_kept[origin] = self->game->places[origin].tile.role != KD_SWITCH;
    self->count = 1;
    if (!extend(self, self->candidates[0].trip)) return false;
    for (uint32_t length; self->heap.size;) {
        uint32_t number = kd_heap_take(&self->heap, &length);
        kd_trip trip = self->candidates[number].trip;
        uint32_t *link = room_for(self, &trip);
        if (!link) continue;
        *link = number + 1;
        if (pass_through(self->game, &trip) && !extend(self, trip)) return false;
    }
    return true;
}

/* Returns how many trips can be steps, and writes them out unless `trips` is NULL. */
static uint32_t list_trips(const planner *self, kd_trip *trips) {
    uint32_t count = 0;
    for (size_t place = 0; place < self->game->place_count; place++)
        for (uint32_t at = self->first_kept[place]; at; at = self->candidates[at - 1].next) {
            kd_trip trip = self->candidates[at - 1].trip;
            if (!trip.length || !stop_at(self->game, &trip)) continue;
            if (trips) trips[count] = trip;
            count++;
        }
    return count;
}

bool kd_plan_trips(gs_host *host, kd_game *game) {
    if (game->flag_count > 64 || game->place_count > MOST_WORK / game->place_count) return true;
    size_t capacity = game->corridor_count + TRIPS_A_PLACE * game->place_count;
    planner self = {.game = game,
                    .candidates = gs_alloc(host, capacity, sizeof(candidate)),
                    .capacity = (uint32_t)capacity,
                    .first_kept = gs_alloc(host, game->place_count, sizeof(uint32_t)),
                    .heap.items = gs_alloc(host, capacity, sizeof(uint64_t))};
    if (!self.candidates || !self.first_kept || !self.heap.items) return false;
    for (uint32_t origin = 0; origin < game->place_count; origin++) {
        if (origin >= game->level.start_count && !stop_at(game, &(kd_trip){.to = origin})) continue;
        if (!find_trips(&self, origin)) return true;
        kd_trip *trips = gs_alloc(host, list_trips(&self, NULL), sizeof *trips);
        if (!trips) return false;
        game->places[origin].trips = trips;
        game->places[origin].trip_count = list_trips(&self, trips);
    }
    game->has_trips = true;
    return true;
}
