#include "library/solve.h"

#include "base/machine.h"
#include "model/state_text.h"
#include "text/units.h"

#include <stdlib.h>

static bool seeks_softlock(const gs_question *question) {
    return question->softlocks || question->require == GS_REQUIRE_NO_SOFTLOCK;
}

static bool draws_board(const gs_question *question) {
    return question->draw && !question->explore;
}

/* The first option given that makes sense only with goals, or NULL. */
static const char *option_about_goals(const gs_question *question) {
    if (question->route) return "--route";
    if (question->softlocks) return "--softlocks";
    return question->require ? "--require" : NULL;
}

static bool cannot(const gs_puzzle *puzzle, const char *option, const char *reason) {
    return gs_error_set(puzzle->services.error, GS_BAD_INPUT, "%s is not possible with %s: %s",
                        option, puzzle->services.plugin->name, reason);
}

static bool cannot_in_cluster(const gs_puzzle *puzzle, const char *what) {
    return gs_error_set(puzzle->services.error, GS_BAD_INPUT,
                        "gridsearch-mpi does not cover %s; use gridsearch", what);
}

static bool cluster_covers(const gs_question *question, const gs_puzzle *puzzle) {
    if (seeks_softlock(question))
        return cannot_in_cluster(puzzle, "soft-locks, which need the whole graph in one place");
    if (draws_board(question)) return cannot_in_cluster(puzzle, "--draw, except with --explore");
    return puzzle->services.settings->threads <= 1 ||
           cannot_in_cluster(puzzle, "threads: start a rank for each core");
}

bool gs_question_fits(const gs_question *question, const gs_puzzle *puzzle) {
    const gs_plugin *plugin = puzzle->services.plugin;
    const char *option = option_about_goals(question);
    if (option && question->explore)
        return gs_error_set(puzzle->services.error, GS_BAD_INPUT,
                            "%s cannot go with --explore, which ignores goals", option);
    if (option && plugin->counts)
        return cannot(puzzle, option,
                      plugin->draw_board
                          ? "it counts what can be reached, and has no goal; try --draw"
                          : "it counts what can be reached, and has no goal");
    if (!question->explore && !plugin->is_goal && !plugin->counts)
        return cannot(puzzle, "an answer", "it has no goal and counts nothing; use --explore");
    if ((question->route || question->softlocks) && !plugin->move_text)
        return cannot(puzzle, option, "it cannot name its moves, having no move_text");
    if (draws_board(question) && (!plugin->draw_board || !plugin->draw_state))
        return cannot(puzzle, "--draw without --explore", "it has no draw_board and draw_state");
    return !puzzle->cluster || cluster_covers(question, puzzle);
}

static bool space_fits(const gs_question *question, const gs_puzzle *puzzle,
                       const gs_space *space) {
    const gs_backend *backend = puzzle->services.settings->backend;
    if (space->gate_count && (question->explore || question->max_depth != GS_MAX_DEPTH))
        return cannot(puzzle, question->explore ? "--explore" : "--max-depth",
                      "its steps wait at gates, so depth means nothing");
    if (backend && backend->needs_index && !space->index_count)
        return cannot(puzzle, "the bitset back end", "it has no dense index for this case");
    if (puzzle->cluster && space->gate_count) return cannot_in_cluster(puzzle, "gated steps");
    if (puzzle->cluster && space->flags & GS_WEIGHTED)
        return cannot_in_cluster(puzzle, "steps that stay weighted with shortcuts off");
    return true;
}

static bool prepare(gs_puzzle *puzzle, gs_case *found, const gs_question *question, double deadline,
                    gs_prepared *prepared) {
    bool every_state = question->explore || seeks_softlock(question);
    if (!gs_puzzle_prepare(puzzle, found, every_state, deadline, prepared)) return false;
    if (puzzle->cluster && !every_state && prepared->model.space.flags & GS_WEIGHTED) {
        gs_arena_free(&prepared->arena);
        if (!gs_puzzle_prepare(puzzle, found, true, deadline, prepared)) return false;
    }
    return prepared->stopped || space_fits(question, puzzle, &prepared->model.space);
}

static gs_query query_for(const gs_puzzle *puzzle, const gs_case *found,
                          const gs_question *question) {
    const gs_settings *settings = puzzle->services.settings;
    const gs_plugin *plugin = puzzle->services.plugin;
    gs_query query = {
        .explore = question->explore,
        .route = question->route || (draws_board(question) && plugin->is_goal),
        .softlocks = seeks_softlock(question),
        .keep_visited = question->keep_visited,
        .backend = settings->backend,
        .threads = settings->threads,
        .max_depth = question->max_depth,
        .deadline = settings->time_limit > 0 ? found->began + settings->time_limit : 0,
        .cluster = puzzle->cluster,
    };
    const char *threads_from = getenv("GRIDSEARCH_THREADS_FROM");
    if (threads_from && !gs_parse_number(threads_from, &query.threads_from)) query.threads_from = 0;
    return query;
}

/* A soft-lock is drawn with the boxes where they end up. False if out of memory. */
static bool describe_way(gs_way *way, const gs_path *path, bool is_trap, const gs_model *model,
                         gs_picture *picture) {
    way->found = path->found;
    way->cost = path->cost;
    if (!path->found || !path->records.size) return true;
    const gs_word *start = path->records.data;
    const gs_word *boxes = is_trap ? gs_path_end(path, model->words) : start;
    return (!model->plugin->move_text || gs_print_path(&way->moves, model, path)) &&
           (!picture->tiles || gs_picture_pieces(picture, model, boxes, start, &way->pieces));
}

static void describe_ways(gs_answer *answer, const gs_model *model) {
    gs_result *result = &answer->result;
    if (result->verdict == GS_STOPPED ||
        (describe_way(&answer->route, &result->route, false, model, &answer->picture) &&
         describe_way(&answer->softlock, &result->softlock, true, model, &answer->picture)))
        return;
    result->verdict = GS_STOPPED;
    result->stop = GS_STOPPED_BY_MEMORY;
}

/* For a case without a route: the start, and the cells that can be reached from it. */
static bool draw_reach(gs_puzzle *puzzle, gs_case *found, gs_query query, gs_answer *answer) {
    gs_error *error = puzzle->services.error;
    gs_prepared whole;
    if (gs_puzzle_prepare(puzzle, found, true, query.deadline, &whole) && !whole.stopped) {
        if (!whole.model.space.gate_count)
            gs_picture_start(&answer->picture, &whole.model, &answer->route.pieces);
        gs_picture_find_reach(&answer->picture, &whole.model, query, &found->budget, error);
    }
    gs_arena_free(&whole.arena);
    return error->status == GS_OK;
}

bool gs_solve(gs_puzzle *puzzle, gs_case *found, const gs_question *question, gs_observer *observer,
              gs_answer *answer) {
    gs_error *error = puzzle->services.error;
    gs_query query = query_for(puzzle, found, question);
    gs_way no_way = {.moves = gs_buffer_in(&found->budget), .pieces = gs_buffer_in(&found->budget)};
    *answer = (gs_answer){.name = &found->name,
                          .sought_softlock = query.softlocks,
                          .route = no_way,
                          .softlock = no_way,
                          .time_limit = puzzle->services.settings->time_limit,
                          .ranks = puzzle->cluster ? puzzle->cluster->size : 0};
    gs_prepared prepared;
    bool solved = prepare(puzzle, found, question, query.deadline, &prepared);
    if (solved && draws_board(question) && !prepared.stopped)
        solved = gs_picture_make(&answer->picture, &prepared.model, &found->name,
                                 puzzle->arena.budget, error);
    query.stopped = prepared.stopped;
    query.observer = observer;
    solved = solved && gs_search(&prepared.model, &query, &found->budget, &answer->result, error);
    if (solved) describe_ways(answer, &prepared.model);
    gs_arena_free(&prepared.arena);
    answer->seconds = gs_now() - found->began;
    answer->peak_memory = found->budget.peak;

    gs_verdict verdict = answer->result.verdict;
    if (verdict == GS_STOPPED) answer->memory_limit = gs_budget_limit(&found->budget);
    if (solved && answer->picture.tiles && (verdict == GS_NO_SOLUTION || verdict == GS_COUNTED))
        solved = draw_reach(puzzle, found, query, answer);
    return solved;
}

static void free_way(gs_way *way) {
    gs_buffer_free(&way->moves);
    gs_buffer_free(&way->pieces);
}

void gs_answer_free(gs_answer *answer) {
    gs_result_free(&answer->result);
    free_way(&answer->route);
    free_way(&answer->softlock);
    gs_picture_free(&answer->picture);
}

bool gs_answer_fails(const gs_answer *answer, gs_requirement requirement) {
    if (!requirement || answer->result.verdict == GS_STOPPED) return false;
    return answer->result.verdict == GS_NO_SOLUTION ||
           (requirement == GS_REQUIRE_NO_SOFTLOCK && answer->softlock.found);
}
