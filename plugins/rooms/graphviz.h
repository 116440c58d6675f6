/* Every call of Graphviz is in this module. The libraries keep global state, so one thread at a
 * time may use them. */
#ifndef ROOMS_GRAPHVIZ_H
#define ROOMS_GRAPHVIZ_H

#include "dot_text.h"
#include "dungeon.h"

#include <cgraph.h>

/* Parses a graph, and passes it to `use`. Returns false after a failure. */
bool rm_with_graph(gs_host *host, const rm_dot_text *dot,
                   bool (*use)(void *context, Agraph_t *graph), void *context);

/* Returns an attribute of a node or an edge, or "" if it has none. */
const char *rm_attribute(void *object, const char *name);

/* Gives each room a position. Returns false if Graphviz could not. */
bool rm_lay_out(const rm_dungeon *dungeon, rm_point *points);

#endif
