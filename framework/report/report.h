/* All that a run prints about its cases, in whichever forms were asked for. Output is flushed after
 * each layer and each case, so nothing is lost when the run is interrupted. */
#ifndef GS_REPORT_REPORT_H
#define GS_REPORT_REPORT_H

#include "report/progress.h"
#include "report/svg.h"
#include "tools/check.h"

typedef struct {
    bool json, stats;
    gs_progress_mode progress;
    const char *picture_path;
} gs_style;

typedef struct {
    gs_observer observer;
    const gs_question *question;
    const gs_style *style;
    gs_error *error;
    gs_progress progress;
    gs_svg svg;
    gs_buffer layers; /* of gs_depth_count, for JSON and the chart */
    bool printed_a_case, printing_this_case;
    gs_status status; /* the worst that is no error: GS_UNMET, or GS_LIMITED */
} gs_report;

/* These return false on an error, such as output that cannot be written. */

/* Close it even on failure. */
bool gs_report_open(gs_report *report, const gs_question *question, const gs_style *style,
                    gs_budget *budget, gs_error *error);
/* Writes the picture, unless the run has failed. */
bool gs_report_close(gs_report *report);

/* Returns the observer for the case's search. Call `end_case` before the case's budget goes. */
gs_observer *gs_report_begin_case(gs_report *report, gs_budget *budget);
bool gs_report_answer(gs_report *report, const gs_answer *answer);
void gs_report_end_case(gs_report *report);

bool gs_report_findings(gs_report *report, const gs_case_name *name, const gs_findings *findings);

#endif
