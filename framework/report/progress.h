/* The progress line is printed on standard error. On a terminal it rewrites itself. */
#ifndef GS_REPORT_PROGRESS_H
#define GS_REPORT_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { GS_PROGRESS_AUTO, GS_PROGRESS_ALWAYS, GS_PROGRESS_NEVER } gs_progress_mode;

typedef struct {
    bool wanted, on_terminal, showing;
    double delay, due; /* in seconds from the beginning of a case */
} gs_progress;

gs_progress gs_progress_for(gs_progress_mode mode);

/* Returns whether an update is due. If so, print its text on standard error, and then end it. */
bool gs_progress_begin(gs_progress *progress, double seconds);
void gs_progress_end(gs_progress *progress);

/* This is a gs_progress_callback, whose context is a gs_progress. It does nothing unless an update
 * is due. */
void gs_progress_show(void *context, uint64_t depth, uint64_t states, uint64_t bytes,
                      double seconds);

/* Wipes the line. Call it before anything else is printed. */
void gs_progress_clear(gs_progress *progress);

/* Wipes the line, and starts the delay again for the next case. */
void gs_progress_end_case(gs_progress *progress);

#endif
