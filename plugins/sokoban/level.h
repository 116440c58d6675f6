/* A level that is fit to play: one player, walled in, and a goal for every box. */
#ifndef SOKOBAN_LEVEL_H
#define SOKOBAN_LEVEL_H

#include "sketch.h"

#include <gridsearch/grid.h>

typedef enum {
    GS_ZONE_SEALED,  /* a wall, or a room that the player cannot enter */
    GS_ZONE_OUTSIDE, /* beyond the walls, where a box is an ornament */
    GS_ZONE_PLAY     /* where the player could walk if there were no boxes */
} gs_zone;

typedef struct {
    gs_grid grid;       /* XSB tiles, with a space for floor */
    uint8_t *zones;     /* a gs_zone for each cell */
    size_t player;      /* a cell */
    size_t floor_count; /* the cells in GS_ZONE_PLAY */
    bool is_hopeless;   /* a sealed room has a box off its goal, or an empty goal */
} gs_level;

/* Builds a level, which is freed with the case. False after a refusal or a failure. */
bool gs_level_build(gs_host *host, gs_level *level, const gs_sketch *sketch);

static inline bool gs_tile_has_box(char tile) { return tile == '$' || tile == '*'; }
static inline bool gs_tile_has_goal(char tile) { return tile == '.' || tile == '*' || tile == '+'; }

#endif
