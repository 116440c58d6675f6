/* The loader opens a plugin file, and takes a checked copy of its descriptor. */
#ifndef GS_LOADER_LOADER_H
#define GS_LOADER_LOADER_H

#include "loader/settings.h"

typedef struct {
    gs_plugin plugin; /* converted to this host's layout, as are its options; it has an explainer */
    void *library;
} gs_loaded;

/* Loads the plugin at a path, which must have a slash. Its options are copied into the arena.
 * Unload it even after a failure. */
bool gs_load(gs_loaded *loaded, const char *path, gs_arena *arena, gs_error *error);
void gs_unload(gs_loaded *loaded);

/* Loads the plugin that `argument` names, or else the one that the settings name. The argument is a
 * NAME, a PATH or NULL. */
bool gs_load_chosen(gs_loaded *loaded, const char *argument, gs_settings *settings, gs_arena *arena,
                    gs_error *error);

/* Does the second half of gs_load, for a descriptor that is already in memory. */
bool gs_adopt(gs_plugin *plugin, const gs_plugin *descriptor, const char *path, gs_arena *arena,
              gs_error *error);

#endif
