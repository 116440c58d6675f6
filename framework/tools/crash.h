/* Catching the signals by which a process crashes. */
#ifndef GS_TOOLS_CRASH_H
#define GS_TOOLS_CRASH_H

#include <signal.h>

/* Has the handler called on a crash, even one that overflows the calling thread's stack. */
void gs_catch_crashes(void (*handler)(int number));

/* Returns a phrase such as "a segmentation fault". It may be called from a handler. */
const char *gs_crash_name(int number);

#endif
