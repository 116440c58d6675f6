/* Conditional paths are macro moves that are computed before the search. Each is a path in the
 * contracted graph, with the flag values that let a player pass the nodes along it.
 *
 * A path is dropped only if it is dominated: another path to the same node is no longer and needs a
 * subset of its conditions. On a map with cycles, several paths may therefore join two nodes, and
 * the list is exact in every state. */
#ifndef KEYDOOR_CONDITIONAL_PATHS_H
#define KEYDOOR_CONDITIONAL_PATHS_H

#include "contracted_graph.h"

struct kd_path {
    gs_word mask, required; /* the path is usable if (flags & mask) == required */
    uint32_t to, length;
};

/* Gives each node its paths, grouped by target and shortest first, and sets game->has_paths. Leaves
 * has_paths false if the flags do not fit in one word, a tile tests more than a flag, or there are
 * too many paths. Returns false on failure. */
bool kd_precompute_paths(gs_host *host, kd_game *game);

#endif
