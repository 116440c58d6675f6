#include "analysis/judge.h"

/* Any other verdict is SEEN plus the number of the search that last met the state. */
enum { ALIVE = 1, LOST, SEEN };

typedef struct {
    size_t first;     /* the offset of its state among the pending ones, in bytes */
    bool is_in_doubt; /* One of its steps leads to a state that has no verdict yet. */
} frame;

static void gather(void *context, const gs_word *states, size_t count, uint64_t cost) {
    (void)cost;
    gs_judge *judge = context;
    gs_monitor_allocated(
        judge->monitor,
        gs_buffer_append(&judge->pending, states, count * gs_model_state_size(&judge->reduced)));
}

bool gs_judge_open(gs_judge *judge, const gs_model *model, gs_budget *budget, gs_monitor *monitor) {
    *judge = (gs_judge){.monitor = monitor,
                        .verdicts = {.budget = budget, .words = model->words},
                        .frames = gs_buffer_in(budget),
                        .pending = gs_buffer_in(budget)};
    judge->reduced = gs_reduced_model(model, &judge->plugin);
    return gs_monitor_allocated(monitor, gs_expander_open(&judge->expander, &judge->reduced, budget,
                                                          monitor, gather, judge));
}

void gs_judge_close(gs_judge *judge) {
    gs_expander_close(&judge->expander);
    gs_state_map_free(&judge->verdicts);
    gs_buffer_free(&judge->frames);
    gs_buffer_free(&judge->pending);
}

static const gs_word *pending_at(const gs_judge *judge, size_t offset) {
    return (const gs_word *)judge->pending.data + offset / sizeof(gs_word);
}

static frame *top_frame(const gs_judge *judge) {
    return judge->frames.size ? (frame *)judge->frames.data + GS_COUNT(judge->frames, frame) - 1
                              : NULL;
}

/* Takes the top frame off the path, and gives its state a verdict unless that is 0. */
static void leave(gs_judge *judge, uint64_t verdict) {
    frame left = *top_frame(judge);
    if (verdict) *gs_state_map_find(&judge->verdicts, pending_at(judge, left.first)) = verdict;
    judge->frames.size -= sizeof left;
    judge->pending.size = left.first;
    if (judge->frames.size) top_frame(judge)->is_in_doubt |= left.is_in_doubt;
}

/* Looks at the last pending state, and goes into it if it is new. Returns whether it is alive. */
static bool try_state(gs_judge *judge, size_t offset) {
    const gs_word *state = pending_at(judge, offset);
    uint64_t seen = SEEN + judge->searches;
    if (!gs_monitor_allocated(judge->monitor, gs_state_map_reserve(&judge->verdicts, 1)))
        return false;
    gs_word *verdict = gs_state_map_find(&judge->verdicts, state);
    if (*verdict == ALIVE || (!*verdict && gs_model_accepted(&judge->reduced, state, 1)))
        return true;
    if (*verdict == LOST || *verdict == seen) {
        if (*verdict == seen) top_frame(judge)->is_in_doubt = true;
        judge->pending.size = offset;
        return false;
    }
    gs_state_map_put(&judge->verdicts, verdict, state, seen);
    /* The pending states move as they grow, so the copy in the map is the one that is expanded. */
    if (gs_monitor_allocated(
            judge->monitor,
            gs_buffer_append(&judge->frames, &(frame){.first = offset}, sizeof(frame))))
        gs_expander_expand_all(&judge->expander, verdict + 1, 1);
    return false;
}

bool gs_judge_is_lost(gs_judge *judge, const gs_word *state) {
    size_t size = gs_model_state_size(&judge->reduced);
    judge->searches++;
    judge->pending.size = judge->frames.size = 0;
    gather(judge, state, 1, 0);
    while (judge->pending.size && gs_monitor_ok(judge->monitor)) {
        size_t last = judge->pending.size - size;
        const frame *top = top_frame(judge);
        if (top && top->first == last) leave(judge, top->is_in_doubt ? 0 : LOST);
        else if (try_state(judge, last)) {
            while (judge->frames.size) leave(judge, ALIVE);
            return false;
        }
    }
    return gs_monitor_ok(judge->monitor);
}
