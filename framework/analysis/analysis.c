#include "analysis/analysis.h"

bool gs_analysis_poll(const gs_analysis *analysis) {
    gs_observer *observer = analysis->query->observer;
    const gs_statistics *statistics = &analysis->result->statistics;
    if (observer && observer->progress)
        observer->progress(observer, statistics->depth, statistics->states);
    return gs_monitor_poll(analysis->monitor);
}

void gs_cursor_open(gs_cursor *cursor, const gs_analysis *analysis, size_t layer) {
    const gs_layer *stored = gs_layer_at(&analysis->result->store, layer);
    cursor->analysis = analysis;
    cursor->first = stored->first;
    cursor->count = 0;
    cursor->end = stored->first + stored->count;
}

bool gs_cursor_next(gs_cursor *cursor) {
    enum { POLL_EVERY = 16 * GS_CURSOR_BATCH };
    size_t first = cursor->first += cursor->count, left = cursor->end - first;
    if (!left) return false;
    cursor->count = left < GS_CURSOR_BATCH ? left : GS_CURSOR_BATCH;
    cursor->states =
        gs_layer_store_read(&cursor->analysis->result->store, first, cursor->count, cursor->room);
    bool is_due = first / POLL_EVERY != (first + cursor->count) / POLL_EVERY;
    return is_due ? gs_analysis_poll(cursor->analysis) : gs_monitor_ok(cursor->analysis->monitor);
}
