/* What the two searches from both ends have in common. Each has a side that goes forward from the
 * starts, and one that goes backward from the goals, on the reversed model. */
#ifndef GS_SEARCH_MEETING_H
#define GS_SEARCH_MEETING_H

#include "search/algorithm.h"

enum { GS_FORWARD, GS_BACKWARD };

/* It must not be moved once it is open. */
typedef struct {
    const gs_task *task;
    gs_task sides[2];
    gs_query query; /* of the sides, which ignore goals */
    gs_plugin plugin;
    gs_model reversed;
    gs_layer_store store; /* of the backward side, if the task has one for the forward side */

    uint64_t cost;    /* of the cheapest route so far, or UINT64_MAX */
    uint64_t g;       /* of reaching the states below */
    gs_buffer states; /* where such routes cross from one side to the other */
} gs_meeting;

const char *gs_meeting_obstacle(const gs_model *model, const gs_query *query);

void gs_meeting_open(gs_meeting *meeting, const gs_task *task);
void gs_meeting_close(gs_meeting *meeting);

/* Reports the end of the search. If there is a route and the task has a store, this adds to it the
 * states on the cheapest ways from the meeting to the goals. So it can be read as that of any
 * search. */
void gs_meeting_finish(gs_meeting *meeting, bool passed_horizon, gs_step *step);

#endif
