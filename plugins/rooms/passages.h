/* Puts the passages in order, and finds their locks and their twins. */
#ifndef ROOMS_PASSAGES_H
#define ROOMS_PASSAGES_H

#include "dungeon.h"

/* Returns false on failure. */
bool rm_index_passages(gs_host *host, rm_dungeon *dungeon);

#endif
