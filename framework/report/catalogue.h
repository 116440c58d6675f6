/* This module prints the output of --list and --describe. */
#ifndef GS_REPORT_CATALOGUE_H
#define GS_REPORT_CATALOGUE_H

#include "base/budget.h"
#include "base/error.h"
#include "loader/settings.h"

/* Lists the plugins and configs. A file that does not load is listed with the reason. Returns false
 * if out of memory. */
bool gs_print_catalogue(gs_budget *budget, gs_error *error);

void gs_print_description(const gs_plugin *plugin, const gs_settings *settings);

#endif
