/* Turns a level into the smallest model that is exact for what is asked. */
#ifndef KEYDOOR_PREPARE_H
#define KEYDOOR_PREPARE_H

#include "game.h"

/* Returns false on failure, or if the rules have a mistake. */
bool kd_prepare(gs_host *host, kd_game *game);

#endif
