/* Makes a maze in which each key lies behind the door before it. The corridors form a tree, and
 * each door opens off any part of what came before. So the route goes back and forth, and crosses
 * the start again, with many doors shut at once. */
#ifndef GS_TOOLS_MAZE_MAKER_H
#define GS_TOOLS_MAZE_MAKER_H

#include "tools/random.h"
#include "tools/sample.h"

#include <gridsearch/generate.h>

/* Fills a sample's board, which has its size. `kinds` gives the order of the keys. The plan must
 * have a wall. Returns false if out of memory. */
bool gs_make_maze(const gs_board_plan *plan, const size_t *kinds, size_t count, gs_random *random,
                  gs_sample *sample);

#endif
