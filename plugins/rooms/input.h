/* Turns a graph in DOT into a dungeon. */
#ifndef ROOMS_INPUT_H
#define ROOMS_INPUT_H

#include "dungeon.h"

/* Reads the next graph. Returns false at the end of the input, or on failure. */
bool rm_read_dungeon(gs_host *host, rm_dungeon *dungeon);

#endif
