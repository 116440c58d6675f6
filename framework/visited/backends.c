#include "visited/backends.h"

#include <strings.h>

const gs_backend *const gs_backends[] = {&gs_bitset_backend, &gs_hash_backend, NULL};

const gs_backend *gs_backend_named(const char *name) {
    const gs_backend *const *row = gs_backends;
    while (*row && strcasecmp((*row)->name, name) != 0) row++;
    return *row;
}
