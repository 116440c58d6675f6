#include "library/reach.h"

#include "model/expander.h"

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
    if (!answer->picture.tiles ||
        (answer->verdict != GS_NO_SOLUTION && answer->verdict != GS_COUNTED))
        return;
    gs_prepared whole;
    if (gs_job_prepare(job, GS_FOR_EVERY_STATE, &whole)) {
        if (!whole.model.space.gate_count) draw_start(job, &whole.model);
        gs_picture_find_reach(&answer->picture, &whole.model,
                              gs_job_query(job, GS_VISIT_ALL, false), &job->found->budget,
                              &job->monitor);
    }
    gs_arena_free(&whole.arena);
}
