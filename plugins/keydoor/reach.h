/* Floods a level's map hopefully: a tile counts as open if its condition might hold, given what the
 * flood has reached so far. Nothing is ever spent, and nothing shuts. So a cell that the flood does
 * not reach is out of reach in every play. */
#ifndef KEYDOOR_REACH_H
#define KEYDOOR_REACH_H

#include "ranges.h"

typedef struct {
    uint8_t
        *marks; /* by cell: KD_REACHED, or a bit for each way in which it was tried and was shut */
    kd_progress progress;
    uint32_t
        widest_round; /* the most tiles with an effect that were reached between two openings */
} kd_reach;

enum { KD_REACHED = 128 };

/* Returns the bytes that a flood needs. */
static inline uint64_t kd_reach_size(const kd_game *game) {
    return 9 * (uint64_t)game->level.grid.cells;
}

/* Floods from the starts.  Returns false on
 * failure. Free the marks afterwards. */
bool kd_find_reach(gs_host *host, const kd_game *game, kd_reach *reach);

static inline bool kd_may_reach_goal(const kd_game *game, const kd_reach *reach) {
    return !kd_is_never(kd_range_within(game, &reach->progress, 0, game->level.book->goal));
}

#endif
