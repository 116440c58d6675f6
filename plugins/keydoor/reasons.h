/* Tells why a level cannot be won. */
#ifndef KEYDOOR_REASONS_H
#define KEYDOOR_REASONS_H

#include <gridsearch/explain.h>

bool kd_tell_reasons(gs_host *host, const void *instance, gs_story *story);

#endif
