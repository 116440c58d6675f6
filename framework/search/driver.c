#include "search/run.h"

/* A bitset has to be cleared, which a search that ends early would never earn back. So unless it is
 * small, `auto` tries the hash set first, for about as long as clearing would take. */
enum { SMALL_BITSET = 256 << 10, BYTES_CLEARED_A_STATE = 256 };

static unsigned ranks_of(const gs_query *query) {
    return query->cluster ? query->cluster->size : 1;
}

static void close_visited(gs_run *run) {
    if (run->visited) run->visited->backend->close(run->visited);
    run->visited = NULL;
}

static void visit(gs_run *run) {
    if (run->model->space.flags & GS_WEIGHTED || gs_run_bounded(run)) gs_run_weighted(run);
    else gs_run_layers(run);
    close_visited(run);
    if (!gs_exchange_tally(run, &(gs_tally){0})) return;
    if (run->query->route && run->solved)
        gs_trace_route(run, run->goal, run->goal_layer, &run->result->route);
    if (run->query->softlocks && gs_run_going(run)) gs_find_softlock(run);
}

static void run_on(gs_run *run, const gs_backend *backend, uint64_t max_states) {
    const gs_query *query = run->query;
    gs_result *result = run->result;
    result->answer = result->states = result->transitions = result->depth = 0;
    result->backend = backend->name;
    run->max_states = max_states;
    run->own_states = run->depth_states = 0;
    run->solved = false;
    run->stop = GS_NOT_STOPPED;
    run->history = gs_history_for(run->model, run->budget);
    unsigned rank = query->cluster ? query->cluster->rank : 0;
    run->visited = backend->open(run->model, run->budget, rank, ranks_of(query));
    run->first = gs_worker_make(run, 0);
    run->goal = gs_budget_alloc(run->budget, run->state_size);
    gs_run_fits(run, run->visited && run->first && run->goal);
    if (gs_exchange_tally(run, &(gs_tally){0})) visit(run);

    close_visited(run);
    run->bytes_sent = run->first ? run->first->bytes_sent : 0;
    gs_worker_free(run->first);
    gs_budget_free(run->budget, run->goal, run->state_size);
    run->first = NULL;
    run->goal = NULL;
    gs_history_free(&run->history);
}

/* Whether the bitset would leave at least half of the budget for the layers, on every rank. */
static bool bitset_fits(gs_run *run, uint64_t bytes) {
    gs_tally tally = {.states = !gs_budget_allows(run->budget, 2 * (bytes / ranks_of(run->query)))};
    return gs_exchange_tally(run, &tally) && !tally.states;
}

static void choose_and_run(gs_run *run) {
    const gs_query *query = run->query;
    uint64_t max_states = query->max_states ? query->max_states : UINT64_MAX;
    const gs_backend *backend = query->backend ? query->backend : &gs_hash_backend;
    uint64_t bytes = gs_bitset_backend.fixed_size(run->model);
    if (!query->backend && run->model->space.index_count && bitset_fits(run, bytes)) {
        if (bytes > SMALL_BITSET) {
            uint64_t trial = bytes / BYTES_CLEARED_A_STATE;
            run_on(run, &gs_hash_backend, trial < max_states ? trial : max_states);
            if (run->stop != GS_STOPPED_BY_STATES || trial >= max_states) return;
            gs_result_free(run->result);
        }
        backend = &gs_bitset_backend;
    }
    if (run->stop != GS_STOPPED_BY_ERROR) run_on(run, backend, max_states);
}

static void gather_shares(gs_run *run) {
    gs_cluster *cluster = run->query->cluster;
    gs_share mine = {run->own_states, run->budget->peak, run->bytes_sent};
    run->result->shares = cluster->gather(cluster, &mine, sizeof mine);
    if (!run->result->shares) gs_cluster_lost(run->error);
}

static gs_verdict verdict_of(const gs_run *run) {
    if (!gs_run_going(run)) return GS_STOPPED;
    if (run->query->explore) return GS_EXPLORED;
    if (!run->seeks_goal) return GS_COUNTED;
    return run->solved ? GS_SOLVED : GS_NO_SOLUTION;
}

bool gs_search(const gs_model *model, const gs_query *query, gs_budget *budget, gs_result *result,
               gs_error *error) {
    gs_buffer empty = gs_buffer_in(budget);
    *result = (gs_result){
        .route.records = empty, .softlock.records = empty, .backend = "none", .threads = 1};
    gs_run run = {.model = model,
                  .query = query,
                  .budget = budget,
                  .result = result,
                  .error = error,
                  .state_size = model->words * sizeof(gs_word),
                  .seeks_goal = !query->explore && model->plugin->is_goal,
                  .tests_states = !query->explore,
                  .keeps_history = query->route || query->softlocks,
                  .workers = &run.first,
                  .worker_count = 1,
                  .owners = 1,
                  .stop = (int)query->stopped};
    bool hopeless = model->space.flags & GS_UNSOLVABLE && run.seeks_goal;
    result->softlock.found = hopeless && query->softlocks;
    if (gs_exchange_tally(&run, &(gs_tally){0}) && !hopeless) choose_and_run(&run);

    if (run.fault)
        gs_error_set(error, GS_BAD_PLUGIN, "plugin %s broke its contract: %s; try --check-plugin",
                     model->plugin->name, run.fault);
    if (query->cluster && error->status == GS_OK) gather_shares(&run);
    result->stop = (gs_stop)run.stop;
    result->verdict = verdict_of(&run);
    if (result->verdict == GS_EXPLORED) result->answer = result->states;
    return error->status == GS_OK;
}

void gs_result_free(gs_result *result) {
    gs_buffer_free(&result->route.records);
    gs_buffer_free(&result->softlock.records);
    result->route.found = result->softlock.found = false;
}
