/* Uniform-cost search from both ends, for weighted steps, on one thread. The side with the shorter
 * open list goes next.
 *
 * A cheapest route is noticed when one side visits a state of it that waits in the other's open
 * list. Until then it has a state waiting in each list, so it costs at least the sum of their first
 * costs. The search may therefore stop once that sum reaches the cheapest route so far. */
#include "search/best_first.h"
#include "search/meeting.h"

typedef struct {
    gs_meeting meeting;
    gs_best_first sides[2];
    size_t active;
} bidirectional_dijkstra;

/* Of the states of one layer that tie, the smallest is kept, since their order varies. */
static void look_for_meeting(bidirectional_dijkstra *self) {
    enum { AHEAD = 16 };
    const gs_best_first *own = &self->sides[self->active];
    const gs_open_list *other = &self->sides[!self->active].open;
    gs_meeting *meeting = &self->meeting;
    size_t words = other->words;
    const gs_word *states = own->layer.states.data, *best = NULL;
    for (size_t i = 0; other->places.count && i < own->layer.count; i++) {
        if (i + AHEAD < own->layer.count)
            gs_state_map_prefetch(&other->places, states + (i + AHEAD) * words);
        const gs_word *state = states + i * words, *handle = gs_open_list_find(other, state);
        if (!*handle) continue;
        uint64_t rest = gs_open_list_priority(other, handle).g, cost = own->priority.g + rest;
        if (cost > meeting->cost ||
            (cost == meeting->cost && (!best || gs_state_compare(state, best, words) > 0)))
            continue;
        best = state;
        meeting->cost = cost;
        meeting->g = self->active == GS_FORWARD ? own->priority.g : rest;
    }
    if (!best) return;
    meeting->states.size = 0;
    gs_monitor_allocated(own->task->monitor,
                         gs_buffer_append(&meeting->states, best, words * sizeof *best));
}

/* A route that has not been noticed goes on through the other side's open list. */
static void drop_what_cannot_improve(bidirectional_dijkstra *self) {
    uint64_t cost = self->meeting.cost,
             rest = gs_open_list_first_g(&self->sides[!self->active].open);
    if (cost != UINT64_MAX) self->sides[self->active].highest_g = cost > rest ? cost - rest - 1 : 0;
}

/* Both sides have expanded their layers. Returns whether the search goes on. */
static bool advance(bidirectional_dijkstra *self, gs_step *step) {
    gs_best_first *forward = &self->sides[GS_FORWARD], *backward = &self->sides[GS_BACKWARD];
    uint64_t least = gs_saturated_sum(gs_open_list_first_g(&forward->open),
                                      gs_open_list_first_g(&backward->open));
    bool is_exhausted = least == UINT64_MAX;
    if (least >= self->meeting.cost || least > forward->task->horizon) {
        gs_meeting_finish(&self->meeting,
                          !is_exhausted || forward->passed_horizon || backward->passed_horizon,
                          step);
        return false;
    }
    step->passed_g = least;
    self->active = backward->open.places.count < forward->open.places.count;
    gs_best_first_advance(&self->sides[self->active], step);
    look_for_meeting(self);
    drop_what_cannot_improve(self);
    return true;
}

static void step_bidirectional(void *search, uint64_t quota, gs_step *step) {
    bidirectional_dijkstra *self = search;
    gs_best_first *backward = &self->sides[GS_BACKWARD];
    if (!backward->has_started) gs_best_first_expand(backward, quota, step);
    do {
        if (!gs_best_first_expand(&self->sides[self->active], quota, step) ||
            !gs_monitor_ok(backward->task->monitor))
            break;
    } while (advance(self, step) && step->work < quota);
    step->passed = step->passed_g ? step->states : 0;
}

static void *open_bidirectional(const gs_task *task) {
    bidirectional_dijkstra *self = gs_budget_alloc(task->budget, sizeof *self);
    if (self) gs_meeting_open(&self->meeting, task);
    gs_monitor_allocated(
        task->monitor,
        self &&
            gs_best_first_open(&self->sides[GS_FORWARD], &self->meeting.sides[GS_FORWARD], false) &&
            gs_best_first_open(&self->sides[GS_BACKWARD], &self->meeting.sides[GS_BACKWARD],
                               false));
    return self;
}

static void close_bidirectional(void *search) {
    bidirectional_dijkstra *self = search;
    gs_best_first_close(&self->sides[GS_FORWARD]);
    gs_best_first_close(&self->sides[GS_BACKWARD]);
    gs_meeting_close(&self->meeting);
    gs_budget_free(self->meeting.task->budget, self, sizeof *self);
}

const gs_algorithm gs_bidirectional_dijkstra = {"bidirectional",     gs_meeting_obstacle,
                                                open_bidirectional,  step_bidirectional,
                                                close_bidirectional, NULL};
