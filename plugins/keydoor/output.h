/* Words an answer as the config's [output] section says. */
#ifndef KEYDOOR_OUTPUT_H
#define KEYDOOR_OUTPUT_H

#include <gridsearch/plugin.h>

bool kd_answer_text(gs_host *host, const void *instance, bool is_solved, uint64_t cost,
                    gs_text *out);

#endif
