/* --check-plugin: looks for the mistakes that would otherwise give a wrong answer in silence. It
 * examines a sample of states (see examine.h), and then compares whole searches. Its work is
 * bounded, so on a large space it may miss a fault; what it reports is real. */
#ifndef GS_TOOLS_CHECK_H
#define GS_TOOLS_CHECK_H

#include "loader/puzzle.h"

typedef struct {
    gs_buffer fault; /* the first one, in lines of text; of size 0 if there is none */
    uint64_t examined;
    bool sampled;    /* there were more states than were examined */
    bool uncompared; /* some search was too large to finish, so its answer was not compared */
} gs_findings;

/* False on an error; a fault is a finding. Free `fault` either way. */
bool gs_check_case(gs_puzzle *puzzle, gs_case *found, gs_findings *findings);

#endif
