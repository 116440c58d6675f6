/* The rules of keys9328.c again, for a square of 8 by 8 cells at a time. */
#include "keys9328.h"

#include <gridsearch/grid_blocks.h>

typedef struct {
    gs_squares squares;
    const uint64_t *keys, *doors, *documents;
} planes;

static uint64_t count_blocks(const void *instance) {
    return gs_squares_count(&((const building *)instance)->grid);
}

static bool make_planes(gs_host *host, const void *instance, void *tables) {
    const gs_grid *grid = &((const building *)instance)->grid;
    planes *self = tables;
    self->keys = gs_squares_plane(host, grid, KEYS);
    self->doors = gs_squares_plane(host, grid, DOORS);
    self->documents = gs_squares_plane(host, grid, "$");
    return self->keys && self->doors && self->documents &&
           gs_squares_make(host, &self->squares, grid, ".$" KEYS DOORS);
}

static void expand(const void *tables, gs_block from, gs_sink *out) {
    const planes *self = tables;
    for (uint64_t keys = from.lanes & self->keys[from.number]; keys; keys &= keys - 1) {
        size_t corner = gs_squares_corner(&self->squares, from.number);
        char key = gs_squares_tile(&self->squares, corner, gs_first_lane(keys));
        gs_open_gate(out, (uint64_t)key - 'a' + 'A');
    }
    gs_squares_expand(tables, from, out);
}

static uint64_t documents(const void *tables, uint64_t number) {
    return ((const planes *)tables)->documents[number];
}

static uint64_t open_lanes(const void *tables, uint64_t number, const bool *gate_is_open) {
    const planes *self = tables;
    size_t corner = gs_squares_corner(&self->squares, number);
    uint64_t open = self->squares.passable[number];
    for (uint64_t doors = self->doors[number]; doors; doors &= doors - 1) {
        unsigned lane = gs_first_lane(doors);
        open ^= (uint64_t)!gate_is_open[(int)gs_squares_tile(&self->squares, corner, lane)] << lane;
    }
    return open;
}

GS_BLOCKS(building_blocks, .tables_size = sizeof(planes), .count = count_blocks,
          .prepare = make_planes, .place_of = gs_squares_place_of, .state_at = gs_squares_state_at,
          .expand = expand, .accepted = documents, .open_lanes = open_lanes,
          .flood = gs_squares_flood);
