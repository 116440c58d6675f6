/* Makes random boards. Uniform ones miss the real bugs, so the size, the alphabet, the density of
 * each tile and the style all vary from board to board. */
#ifndef GS_TOOLS_BOARD_MAKER_H
#define GS_TOOLS_BOARD_MAKER_H

#include "tools/random.h"
#include "tools/sample.h"

#include <gridsearch/generate.h>

typedef enum { GS_SCALE_SMALL, GS_SCALE_MEDIUM, GS_SCALE_NARROW, GS_SCALE_LARGEST } gs_scale;

/* What a fresh board should be like. A board has at most `most_cells`, unless that is 0 or the plan
 * needs more. */
typedef struct {
    gs_scale scale;
    size_t most_cells;
} gs_wish;

/* The plan's texts must not be NULL. Returns false if out of memory. */
bool gs_make_board(const gs_board_plan *plan, gs_wish wish, gs_random *random, gs_sample *sample);

bool gs_follows_plan(const gs_board_plan *plan, const gs_sample *sample);

#endif
