/* Loading a plugin file, and taking a checked copy of its descriptor. */
#ifndef GS_LOADER_LOADER_H
#define GS_LOADER_LOADER_H

#include "loader/settings.h"

typedef struct {
    gs_plugin plugin; /* in this host's layout, its options too */
    void *library;
} gs_loaded;

/* The path has a slash. The options are copied into the arena. Unload it even on failure. */
bool gs_load(gs_loaded *loaded, const char *path, gs_arena *arena, gs_error *error);
void gs_unload(gs_loaded *loaded);

/* Loads the plugin that `argument` (a NAME, a PATH or NULL) or else the settings choose, and
 * resolves the settings for it. Unload it even on failure. */
bool gs_load_chosen(gs_loaded *loaded, const char *argument, gs_settings *settings,
                    gs_error *error);

/* The second half of gs_load, for a descriptor that is already in memory. */
bool gs_adopt(gs_plugin *plugin, const gs_plugin *descriptor, const char *path, gs_arena *arena,
              gs_error *error);

#endif
