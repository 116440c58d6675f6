/* The progress line on standard error. On a terminal it rewrites itself. */
#ifndef GS_REPORT_PROGRESS_H
#define GS_REPORT_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { GS_PROGRESS_AUTO, GS_PROGRESS_ALWAYS, GS_PROGRESS_NEVER } gs_progress_mode;

typedef struct {
    bool wanted, on_terminal, showing;
    double delay, began, due;
} gs_progress;

gs_progress gs_progress_for(gs_progress_mode mode);

/* Starts the clock for a case. */
void gs_progress_begin(gs_progress *progress);

/* Does nothing unless an update is due. */
void gs_progress_show(gs_progress *progress, uint64_t depth, uint64_t states, uint64_t bytes,
                      double now);

/* Wipes the line, before anything else is printed. */
void gs_progress_clear(gs_progress *progress);

#endif
