/* This is the path from a case to its answer: prepare the model, search it, run the analyses that
 * the question asks for, and turn their paths into traces. */
#ifndef GS_LIBRARY_SOLVE_H
#define GS_LIBRARY_SOLVE_H

#include "library/answer.h"

/* How the caller follows a search, and stops it. Every field may be NULL. */
typedef struct {
    gs_progress_callback *on_progress;
    void *progress_context;
    gs_layer_callback *on_layer;
    void *layer_context;
    const atomic_bool *cancelled;
} gs_hooks;

/* Returns false after an error. A limit is not an error, but an answer. Free the answer either way,
 * and before the case. */
bool gs_solve(gs_puzzle *puzzle, gs_case *found, const gs_question *question, const gs_hooks *hooks,
              gs_answer *answer);

/* Makes the answer for a case that could not be searched. It is invalid if there is an `error`,
 * which must outlast the answer. Otherwise the memory limit was met while the case was being read.
 */
void gs_give_up(const gs_puzzle *puzzle, gs_case *found, const gs_question *question,
                const char *error, gs_answer *answer);

#endif
