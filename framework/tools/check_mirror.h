/* The checks of `goals` and `predecessors` against is_goal and expand. */
#ifndef GS_TOOLS_CHECK_MIRROR_H
#define GS_TOOLS_CHECK_MIRROR_H

#include "tools/check_states.h"

/* Looks at the states nearest the starts, and nearest the goals. It adds the first fault to the
 * findings, and stops after about `seconds`. The model must be one that can be reversed. Returns
 * false after an error. */
bool gs_examine_mirror(const gs_model *model, gs_budget *budget, double seconds,
                       gs_findings *findings, gs_error *error);

#endif
