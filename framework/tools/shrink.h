/* Makes a failing input as small and plain as it can, by changing its samples: it deletes cases,
 * rows and columns, replaces tiles with plainer ones, and lowers numbers. */
#ifndef GS_TOOLS_SHRINK_H
#define GS_TOOLS_SHRINK_H

#include "tools/generator.h"

/* Returns whether the input for some samples counts, and still fails. */
typedef bool gs_failure_test(void *context, const gs_buffer *samples);

/* The samples must fail. They are replaced with smaller ones that do too. If it `drifts`, it
 * also moves tiles about at random, which takes many more runs. */
void gs_shrink(gs_generator *generator, gs_buffer *samples, bool drifts, gs_failure_test *fails,
               void *context);

#endif
