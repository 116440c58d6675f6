#include "library/reduced_softlock.h"

#include "analysis/losing_model.h"
#include "analysis/route.h"
#include "analysis/softlock.h"

/* Returns false if the reduced model proves that there is no soft-lock. */
static bool may_have_softlock(gs_job *job, const gs_model *model) {
    if (!(model->space.flags & GS_KEEPS_SOFTLOCKS)) return true;
    gs_plugin plugin;
    gs_model reduced = gs_reduced_model(model, &plugin);
    gs_path path = gs_path_in(&job->found->budget, model->words);
    gs_searched searched;
    if (gs_job_search(job, &reduced, gs_job_query(job, GS_VISIT_PLAYABLE, true), &searched))
        gs_find_softlock(&searched.analysis, &path);
    gs_searched_free(&searched);
    gs_buffer_free(&path.records);
    return path.found && gs_job_is_going(job);
}

static void search_for_lost_state(gs_job *job, const gs_model *model, gs_judge *judge) {
    gs_losing_model losing;
    gs_losing_model_init(&losing, model, judge);
    gs_query query = gs_job_query(job, GS_FIND_GOAL, true);
    query.threads = 1;
    query.backend = NULL;
    gs_searched searched;
    if (gs_job_search(job, &losing.model, query, &searched) && searched.result.solved)
        gs_find_route(&searched.analysis, &job->answer->softlock.path);
    gs_searched_free(&searched);
}

void gs_find_softlock_by_reduction(gs_job *job, const gs_model *model) {
    gs_answer *answer = job->answer;
    answer->softlock = gs_trace_in(&job->found->budget, model->words);
    if (!may_have_softlock(job, model)) return;
    gs_judge judge;
    if (gs_judge_open(&judge, model, &job->found->budget, &job->monitor))
        search_for_lost_state(job, model, &judge);
    gs_judge_close(&judge);
    gs_job_describe(job, model, &answer->softlock);
}
