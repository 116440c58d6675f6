#include "library/solve.h"

#include "analysis/route.h"
#include "analysis/softlock.h"
#include "base/machine.h"
#include "model/expander.h"
#include "model/state_text.h"
#include "search/driver.h"
#include "text/units.h"

#include <stdlib.h>

typedef struct {
    gs_observer observer;
    gs_puzzle *puzzle;
    gs_case *found;
    const gs_question *question;
    const gs_hooks *hooks;
    gs_answer *answer;
    gs_monitor monitor;
    gs_query query;
} job;

/* ---- The query */

static void see_depth(gs_observer *observer, uint64_t depth, uint64_t count) {
    job *self = (job *)observer;
    const gs_hooks *hooks = self->hooks;
    gs_depth_count layer = {depth, count};
    if (!hooks->on_layer || self->question->draw)
        gs_monitor_allocated(&self->monitor,
                             gs_buffer_append(&self->answer->layers, &layer, sizeof layer));
    if (!hooks->on_layer) return;
    hooks->on_layer(hooks->layer_context, depth, count);
    gs_monitor_poll(&self->monitor);
}

static void see_progress(gs_observer *observer, uint64_t depth, uint64_t states) {
    const job *self = (job *)observer;
    self->hooks->on_progress(self->hooks->progress_context, depth, states, self->found->budget.used,
                             gs_now() - self->found->began);
}

static bool wants_route(const job *self) {
    return self->question->route ||
           (gs_asks_for_board(self->question) && self->puzzle->services.plugin->is_goal);
}

static gs_objective objective_of(const job *self) {
    if (self->question->explore) return GS_VISIT_ALL;
    if (!self->puzzle->services.plugin->is_goal) return GS_COUNT_STATES;
    return gs_asks_for_softlock(self->question) ? GS_VISIT_PLAYABLE : GS_FIND_GOAL;
}

static gs_query query_of(job *self) {
    const gs_settings *settings = self->puzzle->services.settings;
    gs_query query = {
        .objective = objective_of(self),
        .keeps_layers = wants_route(self) || gs_asks_for_softlock(self->question),
        .no_frontier_search = self->question->no_frontier_search,
        .algorithm = settings->algorithm,
        .backend = settings->backend,
        .threads = settings->threads,
        .max_depth = self->question->max_depth,
        .cluster = self->puzzle->cluster,
        .observer = &self->observer,
    };
    const char *threads_from = getenv("GRIDSEARCH_THREADS_FROM");
    if (threads_from && !gs_parse_number(threads_from, &query.threads_from)) query.threads_from = 0;
    return query;
}

/* ---- The stages. Those that return a bool return false after an error. */

static bool prepare(job *self, gs_prepared *prepared) {
    gs_puzzle *puzzle = self->puzzle;
    bool every_state = self->question->explore || gs_asks_for_softlock(self->question);
    if (!gs_puzzle_prepare(puzzle, self->found, every_state, &self->monitor, prepared))
        return false;
    if (puzzle->cluster && !every_state && gs_model_is_weighted(&prepared->model)) {
        gs_arena_free(&prepared->arena);
        if (!gs_puzzle_prepare(puzzle, self->found, true, &self->monitor, prepared)) return false;
    }
    if (!gs_monitor_ok(&self->monitor)) return true;
    return gs_question_fits_model(self->question, puzzle, &prepared->model, &self->query) &&
           (!gs_asks_for_board(self->question) ||
            gs_picture_make(&self->answer->picture, &prepared->model, &self->found->name,
                            puzzle->arena.budget, self->monitor.error));
}

static gs_verdict verdict_of(const job *self, const gs_result *result) {
    if (!gs_monitor_ok(&self->monitor)) return GS_STOPPED;
    if (self->query.objective == GS_VISIT_ALL) return GS_EXPLORED;
    if (self->query.objective == GS_COUNT_STATES) return GS_COUNTED;
    return result->solved ? GS_SOLVED : GS_NO_SOLUTION;
}

static void word_answer(job *self, const gs_model *model, const gs_result *result) {
    gs_services *services = &self->puzzle->services;
    self->answer->text = gs_buffer_in(&self->found->budget);
    if (!model->plugin->answer_text || self->question->explore || !gs_monitor_ok(&self->monitor))
        return;
    gs_printer printer = gs_printer_open(&self->answer->text, &(gs_model){0});
    if (!model->plugin->answer_text(&services->host, model->instance,
                                    result->solved || model->plugin->counts, result->answer,
                                    &printer.text))
        gs_services_fault(services, "answer_text failed without saying why");
    gs_monitor_allocated(&self->monitor, gs_printer_close(&printer));
}

static void search(job *self, const gs_model *model) {
    gs_answer *answer = self->answer;
    gs_budget *budget = &self->found->budget;
    gs_monitor *monitor = &self->monitor;
    answer->route = answer->softlock = gs_trace_in(budget, model->words);
    gs_result result;
    gs_search(model, &self->query, budget, monitor, &result);

    gs_analysis analysis = {model, &self->query, &result, budget, monitor};
    if (gs_monitor_ok(monitor) && wants_route(self) && result.solved)
        gs_find_route(&analysis, &answer->route.path);
    if (gs_monitor_ok(monitor) && gs_asks_for_softlock(self->question))
        gs_find_softlock(&analysis, &answer->softlock.path);
    gs_layer_store_free(&result.store);

    gs_trace_describe(&answer->route, model, &answer->picture, monitor);
    gs_trace_describe(&answer->softlock, model, &answer->picture, monitor);
    word_answer(self, model, &result);
    answer->verdict = verdict_of(self, &result);
    answer->stop = (gs_stop)monitor->stop;
    answer->number = result.answer;
    answer->statistics = result.statistics;
    answer->is_weighted = gs_model_is_weighted(model);
}

/* A cluster searches move by move, without a lower bound. Unless it reaches a goal, whether it
 * meets the depth limit depends on that. So rank 0 then searches again as one process would. */
static void settle_depth_limit(job *self) {
    gs_answer *answer = self->answer;
    bool is_open = answer->verdict == GS_NO_SOLUTION || answer->stop == GS_STOPPED_BY_DEPTH;
    if (!self->query.cluster || !gs_cluster_leads(self->query.cluster) || !is_open ||
        self->query.objective != GS_FIND_GOAL || self->query.max_depth == GS_MAX_DEPTH)
        return;
    gs_query query = {.objective = GS_FIND_GOAL, .threads = 1, .max_depth = self->query.max_depth};
    gs_monitor monitor = {.error = self->monitor.error, .deadline = self->monitor.deadline};
    gs_prepared alone;
    if (gs_puzzle_prepare(self->puzzle, self->found, false, &monitor, &alone) &&
        (gs_model_is_weighted(&alone.model) || gs_model_has_bound(&alone.model))) {
        gs_result result;
        gs_search(&alone.model, &query, &self->found->budget, &monitor, &result);
        if (!result.solved && monitor.stop <= GS_STOPPED_BY_DEPTH) {
            answer->stop = (gs_stop)monitor.stop;
            answer->verdict = answer->stop ? GS_STOPPED : GS_NO_SOLUTION;
        }
    }
    gs_arena_free(&alone.arena);
}

static void draw_first_start(void *context, const gs_word *states, size_t count, uint64_t cost) {
    (void)count, (void)cost;
    gs_recorder *recorder = context;
    if (!recorder->drawing->frames.size) gs_record_state(recorder, states);
}

static void draw_start(job *self, const gs_model *model) {
    gs_answer *answer = self->answer;
    gs_recorder recorder = gs_recorder_for(&answer->route.drawing, model, &answer->picture, NULL);
    gs_expander expander;
    if (gs_expander_open(&expander, model, &self->found->budget, &self->monitor, draw_first_start,
                         &recorder))
        gs_expander_start(&expander);
    gs_expander_close(&expander);
}

/* For a case without a route, the picture shows the start and the cells that can be reached. */
static void draw_reach(job *self) {
    gs_prepared whole;
    if (gs_puzzle_prepare(self->puzzle, self->found, true, &self->monitor, &whole) &&
        gs_monitor_ok(&self->monitor)) {
        if (!whole.model.space.gate_count) draw_start(self, &whole.model);
        gs_picture_find_reach(&self->answer->picture, &whole.model, self->query,
                              &self->found->budget, &self->monitor);
    }
    gs_arena_free(&whole.arena);
}

static void gather_shares(const job *self) {
    gs_cluster *cluster = self->puzzle->cluster;
    gs_answer *answer = self->answer;
    gs_share mine = {answer->statistics.own_states, answer->peak_memory,
                     answer->statistics.bytes_sent};
    answer->ranks = cluster->size;
    answer->shares = cluster->gather(cluster, &mine, sizeof mine);
    if (!answer->shares) gs_cluster_lost(self->monitor.error);
}

static gs_memory_stop explain_memory(const gs_puzzle *puzzle, gs_case *found) {
    const gs_settings *settings = puzzle->services.settings;
    gs_budget *budget = &found->budget;
    gs_memory_stop stop = {.limit = gs_budget_limit(budget),
                           .bitset_was_asked_for =
                               settings->backend && settings->backend->needs_index};
    uint64_t available = budget->used + gs_free_memory("", budget->neighbours, &stop.bound);
    stop.is_users = settings->memory_limit && (budget->has_refused || stop.limit <= available);
    if (!stop.is_users && available < stop.limit) stop.limit = available;
    return stop;
}

void gs_give_up(const gs_puzzle *puzzle, gs_case *found, const gs_question *question,
                const char *error, gs_answer *answer) {
    *answer = (gs_answer){.name = &found->name,
                          .question = *question,
                          .verdict = error ? GS_INVALID : GS_STOPPED,
                          .stop = error ? GS_NOT_STOPPED : GS_STOPPED_BY_MEMORY,
                          .error = error,
                          .statistics = {.algorithm = "none", .backend = "none", .threads = 1},
                          .peak_memory = found->budget.peak};
    if (!error) answer->memory = explain_memory(puzzle, found);
    answer->memory.was_reading = true;
}

bool gs_solve(gs_puzzle *puzzle, gs_case *found, const gs_question *question, const gs_hooks *hooks,
              gs_answer *answer) {
    gs_error *error = puzzle->services.error;
    double limit = puzzle->services.settings->time_limit;
    *answer = (gs_answer){.name = &found->name,
                          .question = *question,
                          .layers = gs_buffer_in(&found->budget),
                          .time_limit = limit};
    job self = {.observer = {.depth = question->explore ? see_depth : NULL,
                             .progress = hooks->on_progress ? see_progress : NULL},
                .puzzle = puzzle,
                .found = found,
                .question = question,
                .hooks = hooks,
                .answer = answer,
                .monitor = {.error = error,
                            .deadline = limit > 0 ? found->began + limit : 0,
                            .cancelled = hooks->cancelled}};
    self.query = query_of(&self);

    gs_prepared prepared;
    if (prepare(&self, &prepared)) search(&self, &prepared.model);
    gs_arena_free(&prepared.arena);
    settle_depth_limit(&self);
    answer->seconds = gs_now() - found->began;
    answer->peak_memory = found->budget.peak;
    if (answer->stop == GS_STOPPED_BY_MEMORY) answer->memory = explain_memory(puzzle, found);
    bool lacks_route = answer->verdict == GS_NO_SOLUTION || answer->verdict == GS_COUNTED;
    if (answer->picture.tiles && lacks_route) draw_reach(&self);

    if (!gs_report_fault(puzzle->services.plugin, &self.monitor)) return false;
    if (puzzle->cluster) gather_shares(&self);
    return error->status == GS_OK;
}
