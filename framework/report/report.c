#include "report/report.h"

#include "report/json.h"
#include "report/plain.h"

#include <inttypes.h>
#include <stdio.h>

/* Cases are parted by a blank line where each takes many. */
static void start_printing(gs_report *report) {
    gs_progress_clear(&report->progress);
    if (report->printed_a_case && !report->printing_this_case && report->question->explore &&
        !report->style->json)
        putchar('\n');
    report->printed_a_case = report->printing_this_case = true;
}

static gs_stop see_layer(gs_observer *observer, uint64_t depth, uint64_t count) {
    gs_report *report = (gs_report *)observer;
    gs_depth_count layer = {depth, count};
    if ((report->style->json || report->style->picture_path) &&
        !gs_buffer_append(&report->layers, &layer, sizeof layer))
        return GS_STOPPED_BY_MEMORY;
    if (report->style->json) return GS_NOT_STOPPED;
    start_printing(report);
    printf("%" PRIu64 " %" PRIu64 "\n", depth, count);
    return gs_flush_output(report->error) ? GS_NOT_STOPPED : GS_STOPPED_BY_ERROR;
}

static void see_progress(gs_observer *observer, uint64_t depth, uint64_t states, double now) {
    gs_report *report = (gs_report *)observer;
    gs_progress_show(&report->progress, depth, states, report->layers.budget->used, now);
}

bool gs_report_open(gs_report *report, const gs_question *question, const gs_style *style,
                    gs_budget *budget, gs_error *error) {
    *report = (gs_report){.question = question,
                          .style = style,
                          .error = error,
                          .progress = gs_progress_for(style->progress)};
    if (question->explore) report->observer.layer = see_layer;
    if (report->progress.wanted) report->observer.progress = see_progress;
    return !style->picture_path || gs_svg_open(&report->svg, style->picture_path, budget, error);
}

bool gs_report_close(gs_report *report) {
    if (report->style->picture_path && report->error->status == GS_OK)
        gs_svg_save(&report->svg, report->error);
    gs_svg_free(&report->svg);
    return report->error->status == GS_OK;
}

gs_observer *gs_report_begin_case(gs_report *report, gs_budget *budget) {
    report->layers = gs_buffer_in(budget);
    report->printing_this_case = false;
    gs_progress_begin(&report->progress);
    return &report->observer;
}

void gs_report_end_case(gs_report *report) {
    gs_progress_clear(&report->progress);
    gs_buffer_free(&report->layers);
}

static void note_status(gs_report *report, gs_status status) {
    if (status > report->status) report->status = status;
}

bool gs_report_answer(gs_report *report, const gs_answer *answer) {
    const gs_question *question = report->question;
    const gs_buffer *layers = question->explore ? &report->layers : NULL;
    start_printing(report);
    if (!report->style->json) gs_print_answer(answer, question);
    else if (!gs_print_json(answer, question, layers, report->style->stats))
        return gs_error_no_memory(report->error);
    if (!gs_flush_output(report->error)) return false;

    if (answer->result.verdict == GS_STOPPED) {
        gs_explain_limit(answer, question);
        note_status(report, GS_LIMITED);
    } else if (gs_answer_fails(answer, question->require)) {
        gs_explain_failure(answer);
        note_status(report, GS_UNMET);
    }
    if (report->style->stats) gs_print_stats(answer);
    return !report->style->picture_path || gs_svg_add(&report->svg, answer, layers, report->error);
}

bool gs_report_findings(gs_report *report, const gs_case_name *name, const gs_findings *findings) {
    gs_print_findings(name, findings);
    if (findings->fault.size) note_status(report, GS_UNMET);
    return gs_flush_output(report->error);
}
