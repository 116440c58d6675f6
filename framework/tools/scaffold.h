/* --new-plugin copies plugins/template under a new name. The template is built into the program. */
#ifndef GS_TOOLS_SCAFFOLD_H
#define GS_TOOLS_SCAFFOLD_H

#include "base/error.h"

/* Makes the plugin's folder, which must not exist yet. Returns false after a failure, and then
 * leaves nothing behind. */
bool gs_scaffold(const char *name, gs_error *error);

#endif
