/* What the command does about signals. The library leaves them alone. */
#ifndef GS_CLI_SIGNALS_H
#define GS_CLI_SIGNALS_H

#include <gridsearch/gridsearch.h>

/* From now on, a crash is reported as the fault of the plugin of this name, with exit status 4. */
void gs_blame_crashes_on(const char *plugin);

/* From now on, Ctrl-C lets the solver answer with what it has, if it is in a search. */
void gs_defer_interrupts(gs_solver *solver);

/* Ends the process if Ctrl-C was deferred. */
void gs_obey_interrupt(void);

#endif
