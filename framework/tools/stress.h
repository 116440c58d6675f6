/* --stress runs the user's command on generated inputs until it fails, and then shrinks that input.
 */
#ifndef GS_TOOLS_STRESS_H
#define GS_TOOLS_STRESS_H

#include "report/progress.h"
#include "tools/generator.h"

typedef struct {
    const char *command;
    uint64_t seed;
    double seconds, run_limit; /* for the looking, and for one run */
    gs_progress_mode progress;
} gs_stress_plan;

/* Returns GS_UNMET if it found a failing input. An error is left in the generator. */
gs_status gs_stress(gs_generator *generator, const gs_stress_plan *plan);

#endif
