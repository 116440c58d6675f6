/* Runs the user's command on one input, in a process group of its own, and stops all of it
 * afterwards. */
#ifndef GS_TOOLS_COMMAND_H
#define GS_TOOLS_COMMAND_H

#include "base/buffer.h"
#include "base/error.h"

typedef struct {
    enum {
        GS_RUN_EXITED,
        GS_RUN_KILLED,
        GS_RUN_HUNG,
        GS_RUN_FLOODED /* It printed too much. */
    } end;
    int code; /* the exit status, or the signal */
    double seconds;
    gs_buffer output, errors; /* Each is a text. The second is only the beginning of what came. */
} gs_run;

static inline gs_run gs_run_in(gs_budget *budget) {
    return (gs_run){.output = gs_buffer_in(budget), .errors = gs_buffer_in(budget)};
}

static inline void gs_run_free(gs_run *run) {
    gs_buffer_free(&run->output);
    gs_buffer_free(&run->errors);
}

/* Replaces the contents of `run`. Returns false if the system failed. */
bool gs_run_command(const char *command, const gs_buffer *input, double seconds, gs_run *run,
                    gs_error *error);

#endif
