/* The table of back ends. */
#ifndef GS_VISITED_BACKENDS_H
#define GS_VISITED_BACKENDS_H

#include "visited/visited.h"

/* The last row is NULL. */
extern const gs_backend *const gs_backends[];

/* Returns NULL if no back end has this name. */
const gs_backend *gs_backend_named(const char *name);

#endif
