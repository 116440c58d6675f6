/* --new-plugin: a copy of plugins/template, which is built into the program, under a new name. */
#ifndef GS_TOOLS_SCAFFOLD_H
#define GS_TOOLS_SCAFFOLD_H

#include "base/error.h"

/* Makes the folder, which must not exist. After a failure nothing is left behind. */
bool gs_scaffold(const char *name, gs_error *error);

#endif
