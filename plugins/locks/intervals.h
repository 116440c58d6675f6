/* Interval arithmetic on expressions. It bounds their values, and so shows whether a condition can
 * hold, and whether anything can overflow or divide by zero. */
#ifndef LOCKS_INTERVALS_H
#define LOCKS_INTERVALS_H

#include "expression.h"

/* A counter that may reach this has no bound. */
#define KD_UNBOUNDED (INT64_C(1) << 40)

typedef struct {
    int64_t least, most;
} kd_interval;

/* These are the conditions that are known to hold, innermost first. */
typedef struct kd_guard {
    const kd_expression *condition;
    const struct kd_guard *next;
} kd_guard;

typedef struct {
    /* Bounds a counter, or anything else that the puzzle itself gives a value. */
    kd_interval (*range_of_leaf)(const void *context, const kd_expression *leaf);
    const void *context;
    const kd_guard *guards;
    kd_set changed;             /* Effects have set these counters since the guards were tested. */
    const kd_expression *fault; /* the first thing that may overflow, or divide by zero */
} kd_scope;

/* Returns an interval that holds every value of the expression. */
kd_interval kd_range_in(kd_scope *self, const kd_expression *expression);

static inline bool kd_is_never(kd_interval range) { return !range.least && !range.most; }
static inline bool kd_is_always(kd_interval range) { return range.least > 0 || range.most < 0; }

static inline int64_t kd_min(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t kd_max(int64_t a, int64_t b) { return a < b ? b : a; }

static inline kd_interval kd_hull(kd_interval a, kd_interval b) {
    return (kd_interval){kd_min(a.least, b.least), kd_max(a.most, b.most)};
}

#endif
