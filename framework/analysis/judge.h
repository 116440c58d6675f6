/* A judge says whether a goal can be reached from a state. It searches a reduced model depth first,
 * and remembers its verdicts, so that later questions are mostly answered at once. */
#ifndef GS_ANALYSIS_JUDGE_H
#define GS_ANALYSIS_JUDGE_H

#include "base/buffer.h"
#include "model/expander.h"
#include "visited/state_map.h"

typedef struct {
    gs_plugin plugin;
    gs_model reduced;
    gs_monitor *monitor;
    gs_expander expander;
    gs_state_map verdicts;
    gs_buffer frames;  /* the path of the present search */
    gs_buffer pending; /* for each frame: its state, and the successors that are yet to be tried */
    uint64_t searches;
} gs_judge;

/* The model must be reducible. Returns whether the work may go on. Close the judge either way. It
 * must not be moved once it is open. */
bool gs_judge_open(gs_judge *judge, const gs_model *model, gs_budget *budget, gs_monitor *monitor);
void gs_judge_close(gs_judge *judge);

/* Returns true if no goal can be reached from the state. Returns false if one can, or if the
 * monitor has stopped. */
bool gs_judge_is_lost(gs_judge *judge, const gs_word *state);

#endif
