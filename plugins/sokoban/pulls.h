/* Sokoban backward, for a search from both ends: the player pulls the boxes away from the goals. */
#ifndef SOKOBAN_PULLS_H
#define SOKOBAN_PULLS_H

#include <gridsearch/plugin.h>

void sk_goals(const void *instance, gs_sink *out);
void sk_predecessors(const void *instance, const gs_word *state, gs_sink *out);

#endif
