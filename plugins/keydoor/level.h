/* A level as it was read: its grid and its starts. */
#ifndef KEYDOOR_LEVEL_H
#define KEYDOOR_LEVEL_H

#include "legend.h"

typedef struct {
    const kd_legend *legend;
    gs_grid grid;
    size_t *starts; /* in reading order */
    size_t start_count, players;
    bool is_list; /* It was written as a list of strings. */
} kd_level;

/* Reads the next level. The caller must have set level->legend. Returns false at the end of the
 * input, or on failure. */
bool kd_read_level(gs_host *host, kd_level *level);

/* Skips the rest of a level that was refused. */
bool kd_skip_level(gs_host *host, const kd_level *level);

#endif
