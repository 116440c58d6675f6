/* The checks of a plugin's blocks against its `expand`, one state at a time. */
#ifndef GS_TOOLS_CHECK_BLOCKS_H
#define GS_TOOLS_CHECK_BLOCKS_H

#include "tools/check_states.h"

/* Looks at the states nearest the starts. It adds the first fault to the findings, and stops after
 * about `seconds`. The model must have blocks. Returns false after an error. */
bool gs_examine_blocks(const gs_model *model, gs_budget *budget, double seconds,
                       gs_findings *findings, gs_error *error);

#endif
