/* INI files, read with inih. */
#ifndef GS_LOADER_CONFIG_H
#define GS_LOADER_CONFIG_H

#include "loader/settings.h"
#include "text/reader.h"

/* Adds a config's keys to the settings. The name of the reader's source must outlast them. */
bool gs_config_read(gs_settings *settings, gs_reader *reader);

/* The same for a NAME or PATH. */
bool gs_config_load(gs_settings *settings, const char *argument, gs_cluster *cluster,
                    gs_error *error);

#endif
