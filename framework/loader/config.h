/* Configs are INI files, which are read with inih. */
#ifndef GS_LOADER_CONFIG_H
#define GS_LOADER_CONFIG_H

#include "loader/settings.h"
#include "text/reader.h"

/* Adds a config's keys to the settings. Returns false after an error. The name of the reader's
 * source must outlast the settings. */
bool gs_config_read(gs_settings *settings, gs_reader *reader);

/* Finds the config with this NAME or PATH, and reads it as gs_config_read does. */
bool gs_config_load(gs_settings *settings, const char *argument, gs_cluster *cluster,
                    gs_error *error);

#endif
