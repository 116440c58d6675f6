/* INI files, read with inih. */
#ifndef GS_HOST_CONFIG_H
#define GS_HOST_CONFIG_H

#include "base/reader.h"
#include "host/settings.h"

/* Adds a config's keys to the settings. The name of the reader's source must outlast them. */
bool gs_config_read(gs_settings *settings, gs_reader *reader);

/* The same for a NAME or PATH. */
bool gs_config_load(gs_settings *settings, const char *argument, gs_cluster *cluster,
                    gs_error *error);

#endif
