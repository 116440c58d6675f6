/* This is the path from a case to its answer: prepare the model, search it, run the analyses that
 * the question asks for, and turn their paths into traces. */
#ifndef GS_LIBRARY_SOLVE_H
#define GS_LIBRARY_SOLVE_H

#include "library/job.h"

/* Returns false after an error. A limit is not an error, but an answer. Free the answer either way,
 * and before the case. */
bool gs_solve(gs_puzzle *puzzle, gs_case *found, const gs_question *question, const gs_hooks *hooks,
              gs_answer *answer);

/* Adds to the picture what the answer did not need, which may take a while. Returns false after an
 * error. */
bool gs_finish_picture(gs_puzzle *puzzle, gs_case *found, const gs_hooks *hooks, gs_answer *answer);

/* Makes the answer for a case that could not be searched. It is invalid if there is an `error`,
 * which must outlast the answer. Otherwise the memory limit was met while the case was being read.
 */
void gs_give_up(const gs_puzzle *puzzle, gs_case *found, const gs_question *question,
                const char *error, gs_answer *answer);

#endif
