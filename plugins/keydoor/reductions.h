/* Finds which reductions are exact for a simple game. They follow from its rules, and never from
 * what its tiles are called.
 *
 * A tile is *helpful* if the flag that it sets can make no condition false. If the player can fetch
 * one and walk back, that does no harm, so it is the only step that need be tried for a verdict.
 *
 * A game is *reversible* if every move can be walked back, and nothing shuts or undoes the goal.
 * Then a helpful tile stays within reach, and to take it early hides no soft-lock either. A helpful
 * tile that opens nothing is *idle*: the way into a soft-lock need not record it.
 *
 * In any other game a plain step can be fatal, if it leaves a one-way tile or a switch. The cells
 * beside those are *stops*, at which the walks on the way into a soft-lock end. */
#ifndef KEYDOOR_REDUCTIONS_H
#define KEYDOOR_REDUCTIONS_H

#include "game.h"

/* Sets game->helpful and game->is_reversible. Returns false on failure. */
bool kd_find_reductions(gs_host *host, kd_game *game);

/* Sets game->idle or game->stops, so that macro moves find the nearest soft-lock. `*is_exact` says
 * whether they will. Returns false on failure. */
bool kd_aim_at_softlocks(gs_host *host, kd_game *game, bool *is_exact);

#endif
