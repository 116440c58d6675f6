/* Puts a dungeon's answer into words. */
#ifndef ROOMS_EXPLAIN_H
#define ROOMS_EXPLAIN_H

#include <gridsearch/explain.h>

extern const gs_explainer rm_explainer;

#endif
