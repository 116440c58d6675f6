/* Reads a level that is written as LeetCode writes it: grid = ["@.a", "#A."]. */
#ifndef KEYDOOR_STRING_LIST_H
#define KEYDOOR_STRING_LIST_H

#include <gridsearch/grid.h>

/* Returns whether the next case is such a list. It consumes nothing. */
bool kd_list_follows(gs_host *host, const char *tiles);

/* Reads the list. Short rows are padded with the first of the tiles. */
bool kd_read_list(gs_host *host, gs_grid *grid, const char *tiles);

/* Skips the lines that are left of a list that was refused. */
bool kd_skip_list(gs_host *host);

#endif
