/* --check-plugin: looks for the mistakes that would otherwise give a wrong answer in silence. It
 * examines a sample of states (see check_states.h), and then compares whole searches. Its work is
 * bounded, so on a large space it may miss a fault; what it reports is real. */
#ifndef GS_TOOLS_CHECK_H
#define GS_TOOLS_CHECK_H

#include "loader/puzzle.h"
#include "tools/check_states.h"

/* Returns the time against which a callback is judged to be endless. A short time limit makes the
 * check shorter, but no stricter. */
double gs_check_seconds(const gs_puzzle *puzzle);

/* It must run under gs_supervise. False on an error; a fault is a finding. Free `fault` either way.
 */
bool gs_check_case(gs_puzzle *puzzle, gs_case *found, gs_findings *findings);

void gs_print_findings(const gs_case_name *name, const gs_findings *findings);

#endif
