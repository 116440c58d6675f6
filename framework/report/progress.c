#include "report/progress.h"

#include "text/units.h"

#include <inttypes.h>
#include <unistd.h>

#define WIPE_LINE "\r\033[K"

gs_progress gs_progress_for(gs_progress_mode mode) {
    bool on_terminal = mode != GS_PROGRESS_NEVER && isatty(STDERR_FILENO);
    double delay = mode == GS_PROGRESS_AUTO ? 1 : 0;
    return (gs_progress){.wanted = on_terminal || mode == GS_PROGRESS_ALWAYS,
                         .on_terminal = on_terminal,
                         .delay = delay,
                         .due = delay};
}

bool gs_progress_begin(gs_progress *progress, double seconds) {
    if (!progress->wanted || seconds < progress->due) return false;
    progress->due = seconds + (progress->on_terminal ? 0.1 : 1);
    if (progress->on_terminal) fputs(WIPE_LINE, stderr);
    return true;
}

void gs_progress_end(gs_progress *progress) {
    fputc(progress->on_terminal ? ' ' : '\n', stderr);
    fflush(stderr);
    progress->showing = progress->on_terminal;
}

void gs_progress_show(void *context, uint64_t depth, uint64_t states, uint64_t bytes,
                      double seconds) {
    if (!gs_progress_begin(context, seconds)) return;
    double rate = seconds > 0 ? (double)states / seconds : 0;
    fprintf(stderr, "depth %" PRIu64 ", %" PRIu64 " states, %.2f M/s, %s", depth, states,
            rate / 1e6, gs_show_size(bytes).text);
    gs_progress_end(context);
}

void gs_progress_clear(gs_progress *progress) {
    if (!progress->showing) return;
    fputs(WIPE_LINE, stderr);
    fflush(stderr);
    progress->showing = false;
}

void gs_progress_end_case(gs_progress *progress) {
    gs_progress_clear(progress);
    progress->due = progress->delay;
}
