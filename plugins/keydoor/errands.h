/* An errand is a thing that matters to the length of a solution: one that every solution fetches,
 * or a key that is spent. This lists the errands of a level, with their distances when every door
 * is open. */
#ifndef KEYDOOR_ERRANDS_H
#define KEYDOOR_ERRANDS_H

#include "prerequisites.h"

/* KD_FAR stands for no way at all. A level has errands only if no tour of them can be that long. */
enum { KD_FAR = 1 << 30 };

typedef struct {
    uint32_t node, flag;
    bool is_needed, is_spent;
    const uint32_t *distances; /* from each node */
} kd_errand;

typedef struct {
    kd_prerequisites before;
    kd_errand errands[KD_CHARACTERS];
    size_t count;
    const uint32_t *to_end; /* from each node to where a play may end */

    /* These are about one kind of door that spends a key, if the level has any. */
    kd_set doors; /* their flags */
    uint32_t key_count;
} kd_errands;

/* The game must have its contracted graph. There are no errands if the memory limit has no room for
 * them. Returns false on failure. */
bool kd_list_errands(gs_host *host, const kd_game *game, kd_errands *list);

#endif
