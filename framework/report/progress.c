#include "report/progress.h"

#include "base/machine.h"
#include "text/units.h"

#include <inttypes.h>
#include <unistd.h>

#define WIPE_LINE "\r\033[K"

gs_progress gs_progress_for(gs_progress_mode mode) {
    bool on_terminal = mode != GS_PROGRESS_NEVER && isatty(STDERR_FILENO);
    return (gs_progress){.wanted = on_terminal || mode == GS_PROGRESS_ALWAYS,
                         .on_terminal = on_terminal,
                         .delay = mode == GS_PROGRESS_AUTO ? 1 : 0};
}

void gs_progress_begin(gs_progress *progress) {
    if (!progress->wanted) return;
    progress->began = gs_now();
    progress->due = progress->began + progress->delay;
}

void gs_progress_show(gs_progress *progress, uint64_t depth, uint64_t states, uint64_t bytes,
                      double now) {
    if (now < progress->due) return;
    progress->due = now + (progress->on_terminal ? 0.1 : 1);
    double rate = now > progress->began ? (double)states / (now - progress->began) : 0;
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
