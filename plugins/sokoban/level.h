/* A validated level: it has one player, who is enclosed by walls, and a goal for every box. */
#ifndef SOKOBAN_LEVEL_H
#define SOKOBAN_LEVEL_H

#include "run_length.h"

#include <gridsearch/grid.h>

typedef enum {
    SK_ZONE_SEALED,  /* a wall, or a room that the player cannot enter */
    SK_ZONE_OUTSIDE, /* beyond the walls, where a box is only decoration */
    SK_ZONE_PLAY     /* where the player could walk if there were no boxes */
} sk_zone;

typedef struct {
    gs_grid grid;       /* XSB tiles, with a space for floor */
    uint8_t *zones;     /* a sk_zone for each cell */
    size_t player;      /* a cell */
    size_t floor_count; /* the cells in SK_ZONE_PLAY */
    bool is_unsolvable; /* a sealed room has a box off its goal, or an empty goal */
} sk_level;

/* Builds a level, which is freed with the case. Returns false if the level is invalid, or on
 * failure. */
bool sk_level_build(gs_host *host, sk_level *level, const sk_decoded_board *decoded);

static inline bool sk_tile_has_box(char tile) { return tile == '$' || tile == '*'; }
static inline bool sk_tile_has_goal(char tile) { return tile == '.' || tile == '*' || tile == '+'; }

#endif
