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

void gs_progress_show(void *context, uint64_t depth, uint64_t states, uint64_t bytes,
                      double seconds) {
    gs_progress *progress = context;
    if (seconds < progress->due) return;
    progress->due = seconds + (progress->on_terminal ? 0.1 : 1);
    double rate = seconds > 0 ? (double)states / seconds : 0;
    fprintf(stderr, "%sdepth %" PRIu64 ", %" PRIu64 " states, %.2f M/s, %s%s",
            progress->on_terminal ? WIPE_LINE : "", depth, states, rate / 1e6,
            gs_show_size(bytes).text, progress->on_terminal ? " " : "\n");
    fflush(stderr);
    progress->showing = progress->on_terminal;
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
