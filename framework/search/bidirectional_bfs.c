/* Breadth-first search from both ends, for steps that all cost 1, on one thread. The side with the
 * smaller layer goes next. The first layer that has a state of the other side gives the least cost.
 */
#include "base/arena.h"
#include "model/expander.h"
#include "search/frontier.h"
#include "search/meeting.h"

typedef struct bidirectional_bfs bidirectional_bfs;

typedef struct {
    bidirectional_bfs *search;
    const gs_task *task;
    gs_visited *visited;
    gs_expander expander;
    gs_frontier current, next;
    uint64_t layers; /* that are finished */
} side;

struct bidirectional_bfs {
    gs_meeting meeting;
    gs_arena arena;
    side sides[2], *active;
    size_t expanded; /* states of the active side's layer */
    gs_step *step;
    uint64_t *keys;
    bool *is_met;
};

/* Only the other side's last layer can hold a new state, or the sides would have met before. */
static void look_for_meeting(bidirectional_bfs *self, const side *other, const gs_word *states,
                             size_t count) {
    const gs_task *task = other->task;
    const uint64_t *keys = gs_compute_keys(task, other->visited, states, count, self->keys);
    if (!keys) return;
    other->visited->backend->contains(other->visited, keys, states, count, self->is_met);
    for (size_t i = 0; i < count; i++)
        if (self->is_met[i])
            gs_monitor_allocated(task->monitor, gs_buffer_append(&self->meeting.states,
                                                                 states + i * task->model->words,
                                                                 gs_model_state_size(task->model)));
}

static void consume(void *context, const gs_word *states, size_t count, uint64_t cost) {
    (void)cost;
    side *own = context;
    bidirectional_bfs *self = own->search;
    size_t before = own->next.count;
    const uint64_t *keys = gs_compute_keys(own->task, own->visited, states, count, self->keys);
    if (!keys) return;
    if (!own->expander.starting) self->step->transitions += count;
    gs_frontier_insert(&own->next, own->task, own->visited, keys, states, count, self->step);
    if (own->next.count > before)
        look_for_meeting(self, &self->sides[own == self->sides],
                         (gs_word *)own->next.states.data + before * own->task->model->words,
                         own->next.count - before);
}

/* Returns whether that finished the active side's next layer. */
static bool expand_some(bidirectional_bfs *self, uint64_t quota) {
    side *own = self->active;
    size_t left = own->current.count - self->expanded, some = left < quota ? left : quota;
    if (!own->layers) gs_expander_start(&own->expander);
    else
        gs_expander_expand_all(
            &own->expander,
            (gs_word *)own->current.states.data + self->expanded * own->task->model->words, some);
    self->expanded += some;
    self->step->work += some + 1;
    return some == left && gs_monitor_ok(own->task->monitor);
}

/* Returns whether the search goes on. */
static bool finish_layer(bidirectional_bfs *self, gs_step *step) {
    side *own = self->active, *forward = &self->sides[GS_FORWARD],
         *backward = &self->sides[GS_BACKWARD];
    gs_frontier finished = own->next;
    own->next = own->current;
    own->current = finished;
    gs_frontier_clear(&own->next);
    if (finished.count)
        gs_publish_states(own->task, own->layers, true, finished.states.data, finished.count);
    own->layers++;
    self->expanded = 0;
    self->active =
        !backward->layers || backward->current.count < forward->current.count ? backward : forward;
    uint64_t cost = step->passed_g = backward->layers ? forward->layers + backward->layers - 2 : 0;
    if (self->meeting.states.size) {
        self->meeting.cost = cost;
        self->meeting.g = forward->layers - 1;
    } else if (finished.count && (cost < own->task->horizon || !backward->layers)) return true;
    gs_meeting_finish(&self->meeting, finished.count, step);
    return false;
}

static void step_bidirectional(void *search, uint64_t quota, gs_step *step) {
    bidirectional_bfs *self = search;
    self->step = step;
    while (step->work < quota && expand_some(self, quota) && finish_layer(self, step)) continue;
    step->passed = step->passed_g ? step->states : 0;
}

static bool set_up(bidirectional_bfs *self, const gs_task *task) {
    gs_meeting_open(&self->meeting, task);
    self->arena.budget = task->budget;
    self->active = &self->sides[GS_FORWARD];
    for (size_t i = 0; i < 2; i++) {
        side *own = &self->sides[i];
        *own = (side){self, &self->meeting.sides[i],
                      task->backend->open(self->meeting.sides[i].model, task->budget, 0, 1),
                      .current.states = gs_buffer_in(task->budget),
                      .next.states = gs_buffer_in(task->budget)};
        if (!own->visited || !gs_expander_open(&own->expander, own->task->model, task->budget,
                                               task->monitor, consume, own))
            return false;
    }
    self->keys =
        gs_arena_alloc(&self->arena, self->active->expander.batch_size, sizeof *self->keys);
    self->is_met =
        gs_arena_alloc(&self->arena, self->active->expander.batch_size, sizeof *self->is_met);
    return self->keys && self->is_met;
}

static void *open_bidirectional(const gs_task *task) {
    bidirectional_bfs *self = gs_budget_alloc(task->budget, sizeof *self);
    gs_monitor_allocated(task->monitor, self && set_up(self, task));
    return self;
}

static void close_bidirectional(void *search) {
    bidirectional_bfs *self = search;
    for (side *own = self->sides; own < self->sides + 2; own++) {
        if (own->visited) own->visited->backend->close(own->visited);
        gs_expander_close(&own->expander);
        gs_buffer_free(&own->current.states);
        gs_buffer_free(&own->next.states);
    }
    gs_meeting_close(&self->meeting);
    gs_arena_free(&self->arena);
    gs_budget_free(self->meeting.task->budget, self, sizeof *self);
}

static const char *obstacle(const gs_model *model, const gs_query *query) {
    return gs_model_is_weighted(model) ? "its steps have weights"
                                       : gs_meeting_obstacle(model, query);
}

const gs_algorithm gs_bidirectional_bfs = {
    "bidirectional", obstacle, open_bidirectional, step_bidirectional, close_bidirectional, NULL};
