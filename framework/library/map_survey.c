#include "library/map_survey.h"

enum { MOST_WORK = 1 << 24 };

static void follow_ways(gs_survey *self, size_t place) {
    self->from = place;
    self->map->ways(self->map->context, place, &self->ways);
}

/* ---- The first flood opens the locks that it can. Then it goes through the others, a round of
 * them at a time. */

static void enter(gs_survey *self, size_t place, gs_place described) {
    bool is_reached = !self->reached;
    self->order[self->count++] = place;
    if (is_reached) self->marks[place] |= GS_SURVEY_REACHED, self->held |= described.gives;
    else if (self->obstacles[place] == GS_NOWHERE && described.needs & ~self->held)
        self->obstacles[place] = place;
}

static void add_way(gs_ways *ways, size_t place) {
    gs_survey *self = (gs_survey *)ways;
    if (place >= self->map->count || self->marks[place]) return;
    gs_place described = gs_survey_place(self, place);
    if (described.flags & GS_PLACE_WALL) return;
    self->marks[place] = GS_SURVEY_HAS_WAY;
    self->obstacles[place] = self->obstacles[self->from];
    if (described.needs & ~self->held || (!self->reached && described.flags & GS_PLACE_NEVER))
        self->deferred[self->deferred_count++] = place;
    else enter(self, place, described);
}

static void open_locks(gs_survey *self) {
    size_t kept = 0;
    for (size_t i = 0; i < self->deferred_count; i++) {
        gs_place lock = gs_survey_place(self, self->deferred[i]);
        if (!self->reached && (lock.needs & ~self->held || lock.flags & GS_PLACE_NEVER))
            self->deferred[kept++] = self->deferred[i];
        else enter(self, self->deferred[i], lock);
    }
    self->deferred_count = kept;
}

static void flood(gs_survey *self, size_t done) {
    for (open_locks(self); done < self->count; open_locks(self))
        while (done < self->count) follow_ways(self, self->order[done++]);
}

bool gs_survey_map(gs_survey *survey, const gs_map *map, gs_budget *budget) {
    *survey = (gs_survey){.ways = {add_way}, .map = map, .arena.budget = budget, .held = map->held};
    survey->marks = gs_arena_alloc(&survey->arena, map->count, 1);
    survey->is_seen = gs_arena_alloc(&survey->arena, map->count, sizeof(bool));
    survey->obstacles = gs_arena_alloc(&survey->arena, map->count, 3 * sizeof(size_t));
    if (!survey->marks || !survey->is_seen || !survey->obstacles) return false;
    survey->order = survey->obstacles + map->count;
    survey->queue = survey->deferred = survey->order + map->count;
    for (size_t place = 0; place < map->count; place++) {
        gs_place described = gs_survey_place(survey, place);
        survey->obstacles[place] = GS_NOWHERE;
        if (!(described.flags & GS_PLACE_START)) continue;
        survey->marks[place] = GS_SURVEY_HAS_WAY;
        enter(survey, place, described);
    }
    flood(survey, 0);
    survey->reached = survey->count;
    if (survey->reached) flood(survey, survey->count);
    return true;
}

/* ---- A later flood goes round one lock. */

static void add_way_round(gs_ways *ways, size_t place) {
    gs_survey *self = (gs_survey *)ways;
    if (place >= self->map->count || self->is_seen[place] || !self->marks[place]) return;
    self->is_seen[place] = true;
    self->queue[self->queued++] = place;
}

static void test_lock(gs_survey *self, size_t lock) {
    self->marks[lock] |= GS_SURVEY_TESTED;
    self->work += self->count;
    self->ways.add = add_way_round;
    self->queued = 0;
    self->is_seen[lock] = true;
    for (size_t i = 0; i < self->reached; i++) add_way_round(&self->ways, self->order[i]);
    for (size_t done = 0; done < self->queued; done++) follow_ways(self, self->queue[done]);
    for (size_t i = 0; i < self->count; i++) {
        size_t place = self->order[i];
        if (self->obstacles[place] == lock && !self->is_seen[place])
            self->marks[place] |= GS_SURVEY_BEHIND;
        self->is_seen[place] = false;
    }
}

bool gs_is_behind_obstacle(gs_survey *survey, size_t place) {
    size_t lock = survey->obstacles[place];
    if (lock == GS_NOWHERE) return false;
    if (!(survey->marks[lock] & GS_SURVEY_TESTED) && survey->work < MOST_WORK)
        test_lock(survey, lock);
    return survey->marks[place] & GS_SURVEY_BEHIND;
}
