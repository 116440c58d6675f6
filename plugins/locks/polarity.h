/* Finds what can harm a player: the counters and the changed tiles of which more can make a
 * condition false. Anything else can only help, and so may be taken early. */
#ifndef LOCKS_POLARITY_H
#define LOCKS_POLARITY_H

#include "intervals.h"

/* Returns an interval that holds every value of an expression. */
typedef kd_interval kd_ranger(const void *rules, const kd_expression *expression);

/* Adds to `harmful` whatever may turn the condition from true to false by growing. */
void kd_note_harm(const kd_expression *condition, kd_ranger *range_of, const void *rules,
                  kd_uses *harmful);

#endif
