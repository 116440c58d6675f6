/* This is the whole program, which both main functions call. It connects the solver to the
 * report. */
#ifndef GS_CLI_PROGRAM_H
#define GS_CLI_PROGRAM_H

#include "parallel/cluster.h"

/* Returns the exit code. `cluster` is NULL for a process on its own. */
int gs_program(int count, char **words, gs_cluster *cluster);

#endif
