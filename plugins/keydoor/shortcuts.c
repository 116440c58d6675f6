#include "shortcuts.h"

/* The places that one player can walk to, nearest first. The scratch memory holds the arrays. */
typedef struct {
    uint64_t *heap; /* a distance, above the number of a place */
    size_t size;
    uint32_t *best; /* by place: the complement of the least distance yet, so that 0 is "far" */
    uint32_t *touched;
    size_t touched_count;
} walk;

size_t gs_keydoor_leap_scratch(const kd_game *game) {
    return (game->corridor_count + 1) * sizeof(uint64_t) + 2 * game->place_count * sizeof(uint32_t);
}

static inline void sift_up(uint64_t *heap, size_t at, uint64_t item) {
    for (; at && item < heap[(at - 1) / 2]; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = item;
}

static inline uint64_t take_nearest(walk *self) {
    uint64_t *heap = self->heap, nearest = heap[0];
    size_t size = --self->size, at = 0;
    for (size_t child = 1; child < size; at = child, child = 2 * at + 1) {
        child += heap[child + 1] < heap[child];
        heap[at] = heap[child];
    }
    sift_up(heap, at, heap[size]);
    return nearest;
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
    for (const kd_corridor *way = from->corridors; way < from->corridors + from->corridor_count;
         way++) {
        if (!improves(self, way->to, distance + way->length)) continue;
        kd_tile tile = game->places[way->to].tile;
        kd_entry entry = kd_enter(game, state, tile);
        if (entry != KD_BLOCKED && !kd_ends_step(game, state, tile, entry))
            sift_up(self->heap, self->size++, (uint64_t)(distance + way->length) << 32 | way->to);
    }
}

static void leap(walk *self, const kd_game *game, const gs_word *state, size_t player,
                 gs_sink *out) {
    uint32_t origin = (uint32_t)kd_position(game, state, player);
    if (game->places[origin].tile.role != KD_SWITCH) improves(self, origin, 0);
    follow_corridors(self, game, state, &game->places[origin], 0);
    while (self->size) {
        uint64_t nearest = take_nearest(self);
        uint32_t place = (uint32_t)nearest, distance = (uint32_t)(nearest >> 32);
        if (~distance == self->best[place])
            follow_corridors(self, game, state, &game->places[place], distance);
    }
    while (self->touched_count) {
        uint32_t place = self->touched[--self->touched_count], distance = ~self->best[place];
        self->best[place] = 0;
        kd_tile tile = game->places[place].tile;
        kd_entry entry = kd_enter(game, state, tile);
        if (!distance || entry == KD_BLOCKED || !kd_ends_step(game, state, tile, entry)) continue;
        gs_word *next = gs_draft(out, state);
        kd_move(game, next, player, place);
        if (entry == KD_CHANGE) gs_flip_bit(next, tile.flag);
        gs_emit_weighted(out, next, distance);
    }
}

void gs_keydoor_leap(const kd_game *game, const gs_word *state, gs_sink *out) {
    walk self = {.heap = out->scratch};
    self.best = (uint32_t *)(self.heap + game->corridor_count + 1);
    self.touched = self.best + game->place_count;
    for (size_t player = 0; player < game->level.players; player++)
        leap(&self, game, state, player, out);
}
