#include "search/meeting.h"

#include "model/expander.h"
#include "visited/state_map.h"

const char *gs_meeting_obstacle(const gs_model *model, const gs_query *query) {
    if (query->objective != GS_FIND_GOAL) return "this search must visit every state";
    if (query->cluster) return "it runs in one process";
    if (!gs_model_can_be_reversed(model))
        return "the plugin cannot go backward from the goals of this case";
    if (query->keeps_all_routes && gs_model_is_weighted(model))
        return "it finds only one of the cheapest routes";
    /* A search that is cut off might otherwise find that there is no route, or not, by its
     * algorithm. */
    return query->algorithm || query->max_depth == GS_MAX_DEPTH ? NULL : "the depth is limited";
}

void gs_meeting_open(gs_meeting *meeting, const gs_task *task) {
    *meeting = (gs_meeting){.task = task,
                            .sides = {*task, *task},
                            .query = {.objective = GS_VISIT_ALL},
                            .store = gs_layer_store_for(task->model, task->budget),
                            .cost = UINT64_MAX,
                            .states = gs_buffer_in(task->budget)};
    meeting->reversed = gs_reversed_model(task->model, &meeting->plugin);
    meeting->sides[GS_FORWARD].query = meeting->sides[GS_BACKWARD].query = &meeting->query;
    meeting->sides[GS_BACKWARD].model = &meeting->reversed;
    if (task->store) meeting->sides[GS_BACKWARD].store = &meeting->store;
}

void gs_meeting_close(gs_meeting *meeting) {
    gs_layer_store_free(&meeting->store);
    gs_buffer_free(&meeting->states);
}

/* ---- From the meeting on, a state is on a cheapest route if its two costs add up. */

typedef struct {
    gs_meeting *meeting;
    gs_expander expander;
    gs_state_map ahead; /* 1 + the least cost so far, for the successors of such states */
    uint64_t g;         /* of those that are being expanded */
    bool has_goal;
} follower;

static void note_successors(void *context, const gs_word *states, size_t count, uint64_t cost) {
    follower *self = context;
    if (cost > self->meeting->cost - self->g ||
        !gs_monitor_allocated(self->meeting->task->monitor,
                              gs_state_map_reserve(&self->ahead, count)))
        return;
    for (; count--; states += self->ahead.words) {
        gs_word *place = gs_state_map_find(&self->ahead, states);
        if (!*place || self->g + cost + 1 < *place)
            gs_state_map_put(&self->ahead, place, states, self->g + cost + 1);
    }
}

/* Expands the meeting's states, having stored them unless they are in the store already. */
static void go_on(follower *self, bool is_stored) {
    const gs_task *task = self->meeting->task;
    const gs_word *states = self->meeting->states.data;
    size_t count = self->meeting->states.size / gs_model_state_size(task->model);
    if (count && !is_stored) gs_publish_states(task, self->g, true, states, count);
    self->has_goal = gs_model_accepted(task->model, states, count);
    if (!self->has_goal) gs_expander_expand_all(&self->expander, states, count);
}

static void follow_layer(follower *self, const gs_layer *layer) {
    gs_meeting *meeting = self->meeting;
    self->g = meeting->cost - layer->cost;
    meeting->states.size = 0;
    for (size_t i = 0; i < layer->count; i++) {
        gs_word room;
        const gs_word *state = gs_layer_store_read(&meeting->store, layer->first + i, 1, &room);
        if (*gs_state_map_find(&self->ahead, state) == self->g + 1)
            gs_monitor_allocated(
                meeting->task->monitor,
                gs_buffer_append(&meeting->states, state, gs_model_state_size(&meeting->reversed)));
    }
    go_on(self, false);
}

static void follow_to_goals(gs_meeting *meeting) {
    const gs_task *task = meeting->task;
    follower self = {meeting, .ahead = {.budget = task->budget, .words = task->model->words},
                     .g = meeting->g};
    if (gs_monitor_allocated(task->monitor,
                             gs_expander_open(&self.expander, task->model, task->budget,
                                              task->monitor, note_successors, &self) &&
                                 gs_state_map_reserve(&self.ahead, 1)))
        go_on(&self, !gs_model_is_weighted(task->model));
    for (size_t layer = gs_layer_count(&meeting->store);
         !self.has_goal && layer-- && gs_monitor_poll(task->monitor);)
        if (gs_layer_at(&meeting->store, layer)->cost <= meeting->cost - meeting->g)
            follow_layer(&self, gs_layer_at(&meeting->store, layer));
    if (!self.has_goal && gs_monitor_ok(task->monitor))
        gs_monitor_fault(task->monitor,
                         "its goals and predecessors do not mirror is_goal and expand");
    gs_expander_close(&self.expander);
    gs_state_map_free(&self.ahead);
}

void gs_meeting_finish(gs_meeting *meeting, bool passed_horizon, gs_step *step) {
    const gs_task *task = meeting->task;
    step->exhausted = true;
    step->passed_horizon = passed_horizon || meeting->cost != UINT64_MAX;
    if (meeting->cost > task->horizon) return;
    if (task->store) follow_to_goals(meeting);
    step->layer_finished = true;
    step->accepted = 1;
    step->g = meeting->cost;
    step->next_g = meeting->cost + 1;
}
