/* A survey floods a plugin's map. It finds what can be reached with the keys that lie on it and,
 * for everything else, which lock is in the way. */
#ifndef GS_LIBRARY_MAP_SURVEY_H
#define GS_LIBRARY_MAP_SURVEY_H

#include "base/arena.h"
#include "base/buffer.h"

#include <gridsearch/explain.h>

enum {
    GS_SURVEY_REACHED = 1,
    GS_SURVEY_HAS_WAY = 2, /* It could be reached if every lock were open. */
    GS_SURVEY_TESTED = 4,  /* This lock's places have been tested for the next mark. */
    GS_SURVEY_BEHIND = 8,  /* Every way here leads through its obstacle. */
    GS_SURVEY_TOLD = 16    /* The survey leaves this one to its user. */
};

typedef struct {
    gs_ways ways;
    const gs_map *map;
    gs_arena arena;
    uint8_t *marks;
    size_t *obstacles; /* the first lock on a way with the fewest, or GS_NOWHERE; a lock may be its
                          own */
    size_t *order;     /* the places that have a way, with those that were reached first */
    size_t reached, count;

    /* These are for the flood that is running. */
    size_t *queue, queued, *deferred, deferred_count;
    bool *is_seen;
    size_t from;
    uint64_t held, work;
} gs_survey;

/* Returns false if out of memory. Free the arena either way. */
bool gs_survey_map(gs_survey *survey, const gs_map *map, gs_budget *budget);

static inline gs_place gs_survey_place(const gs_survey *survey, size_t place) {
    gs_place described = {0};
    survey->map->describe(survey->map->context, place, &described);
    return described;
}

/* Returns true if every way to a place leads through its obstacle. After much work it stops
 * looking, and returns false. */
bool gs_is_behind_obstacle(gs_survey *survey, size_t place);

#endif
