#include "library/reach.h"

#include "model/expander.h"

/* The search stops after this many words of states, or sooner if the reasons already mark
 * something. */
enum { MOST_WORDS = 1 << 24, FEW_WORDS = 1 << 21 };

static void draw_first_start(void *context, const gs_word *states, size_t count, uint64_t cost) {
    (void)count, (void)cost;
    gs_recorder *recorder = context;
    if (!recorder->drawing->frames.size) gs_record_state(recorder, states);
}

static void draw_start(gs_job *self, const gs_model *model) {
    gs_answer *answer = self->answer;
    gs_recorder recorder = gs_recorder_for(&answer->route.drawing, model, &answer->picture, NULL);
    gs_expander expander;
    if (gs_expander_open(&expander, model, &self->found->budget, &self->monitor, draw_first_start,
                         &recorder))
        gs_expander_start(&expander);
    gs_expander_close(&expander);
}

void gs_draw_reach(gs_job *job) {
    gs_answer *answer = job->answer;
    if (answer->verdict == GS_SOLVED) return;
    /* The start is drawn even if the time is up. */
    bool is_stopped = answer->verdict == GS_STOPPED;
    if (is_stopped) job->monitor.deadline = 0;
    gs_prepared whole;
    gs_drawing_free(&answer->route.drawing);
    answer->route.drawing = gs_drawing_in(&job->found->budget);
    if (gs_job_prepare(job, GS_FOR_EVERY_STATE, &whole)) {
        gs_query query = gs_job_query(job, GS_VISIT_ALL, false);
        const gs_remark *reason = gs_remark_at(&answer->reasons, 0);
        query.max_states = (reason && reason->kind ? FEW_WORDS : MOST_WORDS) / whole.model.words;
        if (!whole.model.space.gate_count) draw_start(job, &whole.model);
        if (!is_stopped)
            gs_picture_find_reach(&answer->picture, &whole.model, query, &job->found->budget,
                                  &job->monitor);
    }
    gs_arena_free(&whole.arena);
}
