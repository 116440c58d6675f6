/* The checks of single states, for check.c: width, index, repeatability, reversibility, the lower
 * bound and the text of moves. The states are those nearest the starts, and those on some seeded
 * random walks. */
#ifndef GS_TOOLS_CHECK_STATES_H
#define GS_TOOLS_CHECK_STATES_H

#include "base/buffer.h"
#include "base/error.h"
#include "model/model.h"

typedef struct {
    gs_buffer fault; /* the first one, as lines of text; its size is 0 if there is none */
    uint64_t examined;
    bool sampled;    /* There were more states than were examined. */
    bool uncompared; /* Some search was too large to finish, so its answer was not compared. */
} gs_findings;

/* Adds to the findings, and stops at the first fault or after about `seconds`. False on an error.
 */
bool gs_examine(const gs_model *model, gs_budget *budget, double seconds, gs_findings *findings,
                gs_error *error);

#endif
