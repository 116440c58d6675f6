#include "tools/check_input.h"

#include "base/machine.h"
#include "model/state_text.h"
#include "report/plain.h"
#include "tools/check.h"
#include "tools/supervisor.h"

#include <inttypes.h>

enum { SECONDS_TO_LOAD = 20 };

typedef struct {
    gs_status (*work)(void *context);
    void *context;
} whole_check;

static gs_status load_and_check(void *context) {
    const whole_check *check = context;
    gs_watch_stage("configure, or the loading of the plugin,", SECONDS_TO_LOAD);
    return check->work(check->context);
}

gs_status gs_check_plugin(gs_status (*work)(void *context), void *context, gs_error *error) {
    gs_fate fate;
    gs_supervise(load_and_check, &(whole_check){work, context}, true, &fate, error);
    if (!*fate.text) return fate.status;
    printf("fault: %s\n", fate.text);
    return GS_UNMET;
}

void gs_check_loaded(gs_solver *solver) {
    gs_watch_stage(NULL, 0);
    gs_watch_plugin(&solver->loaded.plugin, gs_check_seconds(&solver->puzzle));
}

static gs_status check_case(void *context) {
    gs_solver *solver = context;
    gs_findings findings;
    if (gs_check_case(&solver->puzzle, &solver->found, &findings))
        gs_print_findings(&solver->found.name, &findings);
    gs_status status = findings.fault.size ? GS_UNMET : GS_OK;
    gs_buffer_free(&findings.fault);
    gs_flush_output(&solver->error);
    return status;
}

typedef struct {
    gs_solver *solver;
    const gs_call *call;
} blamed_state;

/* The plugin's own words for a state need a prepared case, and yet another process. */
static gs_status describe_state(void *context) {
    const blamed_state *blamed = context;
    gs_solver *solver = blamed->solver;
    gs_monitor monitor = {.error = &solver->error};
    gs_buffer text = gs_buffer_in(&solver->found.budget);
    gs_prepared prepared;
    bool every_state = blamed->call->every_state;
    if (!gs_puzzle_prepare(&solver->puzzle, &solver->found,
                           every_state ? GS_FOR_EVERY_STATE : GS_FOR_LEAST_COST, &monitor,
                           &prepared) ||
        !gs_monitor_ok(&monitor))
        return GS_LIMITED;
    gs_watch_model(&prepared.model, every_state);
    bool is_described = gs_print_state(&text, &prepared.model, blamed->call->state, true);
    if (is_described) printf("  state: %s\n", (const char *)text.data);
    gs_buffer_free(&text);
    gs_arena_free(&prepared.arena);
    return is_described && gs_flush_output(&solver->error) ? GS_OK : GS_LIMITED;
}

static void report_fate(gs_solver *solver, const gs_fate *fate) {
    gs_print_case_name(stdout, &solver->found.name);
    printf("fault: %s\n", fate->text);
    if (!fate->call.words) return;
    gs_fate described;
    gs_supervise(describe_state, &(blamed_state){solver, &fate->call}, false, &described,
                 &solver->error);
    if (!*described.text && described.status == GS_OK) return;
    gs_buffer text = gs_buffer_in(&solver->found.budget);
    if (gs_print_state(&text, &(gs_model){.words = fate->call.words}, fate->call.state, false))
        printf("  state: %s\n", (const char *)text.data);
    gs_buffer_free(&text);
}

gs_status gs_check_input(gs_solver *solver) {
    gs_status worst = GS_OK;
    while (gs_solver_read_case(solver)) {
        gs_fate fate;
        if (!gs_supervise(check_case, solver, false, &fate, &solver->error)) break;
        if (*fate.text) report_fate(solver, &fate);
        if (*fate.text || fate.status != GS_OK) worst = GS_UNMET;
        if (!gs_flush_output(&solver->error) || solver->error.status != GS_OK) break;
    }
    return worst;
}
