#include "tools/check_mirror.h"

#include "base/machine.h"
#include "model/expander.h"
#include "model/state_text.h"
#include "search/driver.h"
#include "tools/watch.h"

enum { SAMPLE_STATES = 20000 };

/* Each step of one model must be a step of the other, the other way round. */
typedef struct {
    gs_observer observer;
    const gs_model *model, *other;
    bool is_forward;
    gs_monitor monitor;
    gs_expander expander, mirror;
    const gs_word *state; /* whose steps are being checked, or NULL for the starts */
    uint64_t cost;        /* of the step in hand */
    bool is_mirrored;
    gs_findings *findings;
} examiner;

static void fault(examiner *self, const char *what, const gs_word *state, const gs_word *next) {
    gs_buffer *text = &self->findings->fault;
    if (text->size) return;
    gs_monitor_allocated(
        &self->monitor,
        gs_buffer_print(text, "%s\n  state: ", what) &&
            gs_print_state(text, self->model, state, true) &&
            (!next ||
             (gs_buffer_print(text, "\n  %s: ", self->is_forward ? "successor" : "predecessor") &&
              gs_print_state(text, self->model, next, true))));
    gs_monitor_stop(&self->monitor, GS_STOPPED_BY_STATES);
}

static void look_for_state(void *context, const gs_word *states, size_t count, uint64_t cost) {
    examiner *self = context;
    for (; count-- && cost == self->cost; states += self->model->words)
        self->is_mirrored |= !gs_state_compare(states, self->state, self->model->words);
}

static void check_steps(void *context, const gs_word *states, size_t count, uint64_t cost) {
    examiner *self = context;
    for (self->cost = cost; count-- && gs_monitor_ok(&self->monitor);
         states += self->model->words) {
        self->is_mirrored = false;
        if (!self->state) {
            if (!gs_model_accepted(self->other, states, 1))
                fault(self, "goals emits a state that is_goal does not accept", states, NULL);
            continue;
        }
        /* Play ends at a goal, so a step from one need not be mirrored. */
        if (gs_model_accepted(self->other, states, 1)) continue;
        gs_expander_expand_all(&self->mirror, states, 1);
        if (!self->is_mirrored && gs_monitor_ok(&self->monitor))
            fault(self,
                  self->is_forward
                      ? "predecessors lacks this step, or gives it another cost"
                      : "predecessors has a step that expand lacks, or gives another cost",
                  self->state, states);
    }
}

static void see_states(gs_observer *observer, const gs_word *states, size_t count) {
    examiner *self = (examiner *)observer;
    for (; count-- && gs_monitor_ok(&self->monitor); states += self->model->words) {
        self->state = states;
        if (!gs_model_accepted(self->model, states, 1)) {
            gs_expander_expand_all(&self->expander, states, 1);
            continue;
        }
        self->cost = 1;
        self->is_mirrored = false;
        gs_expander_start(&self->mirror);
        if (!self->is_mirrored && gs_monitor_ok(&self->monitor))
            fault(self, "goals does not emit this goal", states, NULL);
    }
}

static void examine(examiner *self, gs_budget *budget) {
    gs_query query = {.objective = self->is_forward ? GS_VISIT_PLAYABLE : GS_VISIT_ALL,
                      .backend = &gs_hash_backend,
                      .threads = 1,
                      .max_depth = GS_MAX_DEPTH,
                      .max_states = SAMPLE_STATES,
                      .observer = &self->observer};
    if (gs_monitor_allocated(&self->monitor,
                             gs_expander_open(&self->expander, self->model, budget, &self->monitor,
                                              check_steps, self) &&
                                 gs_expander_open(&self->mirror, self->other, budget,
                                                  &self->monitor, look_for_state, self))) {
        gs_result result;
        if (!self->is_forward) gs_expander_start(&self->expander);
        gs_search(self->model, &query, budget, &self->monitor, &result);
    }
    gs_watch_leave();
    gs_expander_close(&self->expander);
    gs_expander_close(&self->mirror);
    if (self->monitor.stop == GS_STOPPED_BY_MEMORY ||
        (self->monitor.fault && !self->findings->fault.size &&
         !gs_buffer_print(&self->findings->fault, "%s", self->monitor.fault)))
        gs_error_no_memory(self->monitor.error);
}

bool gs_examine_mirror(const gs_model *model, gs_budget *budget, double seconds,
                       gs_findings *findings, gs_error *error) {
    gs_plugin plugin;
    gs_model models[] = {*model, gs_reversed_model(model, &plugin)};
    for (int side = 0; side < 2 && !findings->fault.size && error->status == GS_OK; side++)
        examine(&(examiner){{.states = see_states},
                            &models[side],
                            &models[!side],
                            !side,
                            {.error = error, .deadline = gs_now() + seconds / 2},
                            .findings = findings},
                budget);
    return error->status == GS_OK;
}
