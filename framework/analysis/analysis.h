/* An analysis answers a further question from the layers that a search has stored. It reads them
 * through a cursor, and has an expander of its own. Like an algorithm, it stops the monitor if it
 * runs out of memory, and returns early if the monitor has stopped. */
#ifndef GS_ANALYSIS_ANALYSIS_H
#define GS_ANALYSIS_ANALYSIS_H

#include "base/monitor.h"
#include "search/query.h"

/* What an analysis works from: a finished search whose query kept its layers. */
typedef struct {
    const gs_model *model;
    const gs_query *query;
    const gs_result *result;
    gs_budget *budget;
    gs_monitor *monitor;
} gs_analysis;

enum { GS_CURSOR_BATCH = 256 };

/* A cursor reads this rank's part of a layer, a batch at a time. It also polls the monitor and
 * reports progress, so that an analysis need not. */
typedef struct {
    const gs_analysis *analysis;
    const gs_word *states; /* the present batch */
    size_t first, count;   /* its position in the store, and its size */
    size_t end;
    gs_word room[GS_CURSOR_BATCH];
} gs_cursor;

/* Puts the cursor before the first batch of a layer. */
void gs_cursor_open(gs_cursor *cursor, const gs_analysis *analysis, size_t layer);

/* Moves to the next batch. Returns false after the last one, or if the monitor has stopped. */
bool gs_cursor_next(gs_cursor *cursor);

/* Polls the monitor and reports progress, for a long loop that uses no cursor. Returns whether the
 * work may go on. */
bool gs_analysis_poll(const gs_analysis *analysis);

#endif
