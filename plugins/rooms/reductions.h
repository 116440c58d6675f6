/* The reductions that keydoor has too; plugins/keydoor/reductions.h gives the argument. A room is
 * *helpful* if what it gives can make no condition false. If the player can go to one and come
 * back, the move towards it is the only one that need be tried. */
#ifndef ROOMS_REDUCTIONS_H
#define ROOMS_REDUCTIONS_H

#include "rules.h"

/* Floods the graph as if nothing were ever spent, and marks the rooms that it reaches. No play
 * reaches another. Gives the most of each thing that can be held, and returns whether it reached a
 * goal. */
bool rm_flood_hopefully(const rm_dungeon *dungeon, bool *is_reached, int64_t most[RM_MAX_THINGS]);

/* Sets the fields for the reductions, and the space's flags and scratch. Returns false on failure.
 */
bool rm_find_reductions(gs_host *host, rm_dungeon *dungeon);

void rm_expand_reduced(const void *instance, const gs_word *state, gs_sink *out);

#endif
