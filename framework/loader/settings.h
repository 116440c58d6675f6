/* Settings: what the config and the command line said, in that order, and what it all comes to once
 * the plugin is known and its options can be checked. */
#ifndef GS_LOADER_SETTINGS_H
#define GS_LOADER_SETTINGS_H

#include "base/arena.h"
#include "search/driver.h"

typedef struct {
    const char *name; /* "section.key", in lower case and with '-' for '_' */
    const char *text;
    gs_position name_at, text_at;
} gs_setting;

typedef struct {
    gs_arena arena;
    gs_buffer said; /* of gs_setting; a later one wins */

    /* From gs_settings_resolve. 0 and NULL are the defaults. */
    const gs_backend *backend;
    unsigned threads;
    uint64_t memory_limit;
    double time_limit;
    gs_value *values; /* for each of the plugin's options */
} gs_settings;

gs_settings gs_settings_in(gs_budget *budget);
void gs_settings_free(gs_settings *settings);

/* Copies the name and the text, and takes one pair of quotes off the latter. The positions' files
 * must outlast the settings. A name that one file gives twice is an error. */
bool gs_settings_add(gs_settings *settings, gs_setting setting, gs_error *error);

/* Adds "SECTION.KEY=VALUE", from --set. */
bool gs_settings_assign(gs_settings *settings, const char *assignment, gs_error *error);

/* Adds settings that win over those so far, and that must outlast them. */
bool gs_settings_override(gs_settings *settings, const gs_settings *overrides, gs_error *error);

/* The setting that wins for a name, or NULL. */
const gs_setting *gs_settings_find(const gs_settings *settings, const char *name);

/* Checks every setting against [search] and the plugin's options. With no plugin: only [search]. */
bool gs_settings_resolve(gs_settings *settings, const gs_plugin *plugin, gs_error *error);

#endif
