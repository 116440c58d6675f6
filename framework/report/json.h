/* --json: an object a case, written with Jansson. */
#ifndef GS_REPORT_JSON_H
#define GS_REPORT_JSON_H

#include "library/solve.h"

/* `layers` holds gs_depth_counts, or is NULL. False if out of memory; nothing is printed then. */
bool gs_print_json(const gs_answer *answer, const gs_question *question, const gs_buffer *layers,
                   bool with_stats);

#endif
