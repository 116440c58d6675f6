/* The plain forms: answers on standard output, and all else on standard error. */
#ifndef GS_REPORT_PLAIN_H
#define GS_REPORT_PLAIN_H

#include "library/solve.h"
#include "tools/check.h"

/* False if anything written to standard output so far was lost. */
bool gs_flush_output(gs_error *error);

void gs_print_answer(const gs_answer *answer, const gs_question *question);
void gs_print_findings(const gs_case_name *name, const gs_findings *findings);

/* Writes "gridsearch: TEXT" on standard error. */
void gs_print_notice(const char *text);
void gs_print_stats(const gs_answer *answer);
void gs_explain_limit(const gs_answer *answer, const gs_question *question);
void gs_explain_failure(const gs_answer *answer);

/* "memory", "time" or "depth". */
const char *gs_limit_name(gs_stop stop);

static inline const char *gs_plural(uint64_t count) { return count == 1 ? "" : "s"; }

#endif
