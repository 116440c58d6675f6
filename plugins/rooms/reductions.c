#include "reductions.h"

#include "../locks/polarity.h"

static bool reach_room(const rm_room *room, int64_t *most) {
    for (size_t i = 0; i < room->gift_count; i++) most[room->gifts[i]]++;
    return true;
}

bool rm_flood_hopefully(const rm_dungeon *dungeon, bool *is_reached, int64_t most[RM_MAX_THINGS]) {
    bool has_goal = false;
    memset(most, 0, RM_MAX_THINGS * sizeof *most);
    for (size_t room = 0; room < dungeon->room_count; room++)
        is_reached[room] = dungeon->rooms[room].is_start && reach_room(&dungeon->rooms[room], most);
    /* The sweeps alternate in direction, so a corridor takes few of them however it is numbered. */
    for (size_t sweep = 0, quiet = 0; quiet < 1; sweep++) {
        quiet++;
        for (size_t i = 0; i < dungeon->passage_count; i++) {
            const rm_passage *passage =
                &dungeon->passages[sweep % 2 ? dungeon->passage_count - 1 - i : i];
            if (!is_reached[passage->from] || is_reached[passage->to] ||
                !rm_may_open(dungeon, passage, most))
                continue;
            is_reached[passage->to] = reach_room(&dungeon->rooms[passage->to], most);
            quiet = 0;
        }
    }
    for (size_t room = 0; room < dungeon->room_count; room++)
        has_goal |= is_reached[room] && dungeon->rooms[room].is_goal;
    return has_goal;
}

static kd_interval range_of(const void *totals, const kd_expression *expression) {
    return rm_range_of(totals, expression);
}

/* To have a thing in hand is no lasting condition if the thing can be spent. */
static bool stays_open(const rm_dungeon *dungeon, const rm_passage *passage) {
    if (!passage->needs) return true;
    KD_EACH(thing, passage->needs->uses.counters)
    if (dungeon->things[thing].is_spent) return false;
    return true;
}

static bool has_way_back(const rm_dungeon *dungeon, const rm_passage *passage) {
    const rm_room *end = &dungeon->rooms[passage->to];
    if (passage->is_shut || end->is_goal || dungeon->passages[passage->twin].to == passage->from)
        return true;
    for (const rm_passage *back = dungeon->passages + end->first_passage;
         back < dungeon->passages + end->first_passage + end->passage_count; back++)
        if (back->to == passage->from && !back->is_shut && !back->needs &&
            back->spends == RM_NOTHING)
            return true;
    return false;
}

bool rm_find_reductions(gs_host *host, rm_dungeon *dungeon) {
    int64_t most[RM_MAX_THINGS];
    bool *is_helpful = dungeon->is_helpful =
        gs_alloc(host, dungeon->room_count, sizeof *is_helpful);
    if (!is_helpful) return false;
    if (!rm_flood_hopefully(dungeon, is_helpful, most)) host->space->flags |= GS_UNSOLVABLE;
    kd_uses harmful = {0};
    rm_count_totals(dungeon, most);
    dungeon->is_reversible = true;
    for (const rm_passage *passage = dungeon->passages;
         passage < dungeon->passages + dungeon->passage_count; passage++) {
        kd_note_harm(passage->needs, range_of, most, &harmful);
        dungeon->is_reversible &= stays_open(dungeon, passage) && has_way_back(dungeon, passage);
    }
    dungeon->is_reversible &= kd_set_is_empty(harmful.counters);
    for (size_t room = 0; room < dungeon->room_count; room++) {
        is_helpful[room] = true;
        for (size_t i = 0; i < dungeon->rooms[room].gift_count; i++)
            is_helpful[room] &= !kd_set_has(harmful.counters, dungeon->rooms[room].gifts[i]);
    }
    host->space->flags |= GS_REDUCIBLE | (dungeon->is_reversible ? GS_KEEPS_SOFTLOCKS : 0);
    host->space->scratch_size = 4 * dungeon->room_count * sizeof(uint32_t);
    return true;
}

/* ---- A walk spends nothing, and enters no room that could do harm. */

typedef struct {
    const rm_dungeon *dungeon;
    const gs_word *state;
    int64_t held[RM_MAX_THINGS];
} walker;

/* This is a breadth-first search of the rooms. Its arrays are in the scratch memory. */
typedef struct {
    uint32_t *first_passage; /* by room: 1 + the passage by which the walk there begins, or 0 */
    uint32_t *queue;
    size_t done, queued;
} walk;

static walk begin_walk(const rm_dungeon *dungeon, uint32_t origin, uint32_t *room) {
    walk self = {room, room + dungeon->room_count, 0, 1};
    self.first_passage[origin] = UINT32_MAX;
    self.queue[0] = origin;
    return self;
}

static void end_walk(walk *self) {
    while (self->queued) self->first_passage[self->queue[--self->queued]] = 0;
}

/* Gives the next room, the origin first. Returns false after the last. */
static bool walk_on(const walker *by, walk *self, uint32_t *found) {
    const rm_dungeon *dungeon = by->dungeon;
    if (self->done == self->queued) return false;
    const rm_room *room = &dungeon->rooms[ *found = self->queue[self->done++]];
    for (uint32_t i = room->first_passage; i < room->first_passage + room->passage_count; i++) {
        uint32_t to = dungeon->passages[i].to;
        if (self->first_passage[to] ||
            (rm_has_gift(dungeon, by->state, to) && !dungeon->is_helpful[to]) ||
            rm_access_to(dungeon, by->state, by->held, &dungeon->passages[i]) != RM_OPEN)
            continue;
        self->first_passage[to] = self->done == 1 ? i + 1 : self->first_passage[*found];
        self->queue[self->queued++] = to;
    }
    return true;
}

static bool leads_to(const walker *by, uint32_t from, uint32_t to, uint32_t *room) {
    walk back = begin_walk(by->dungeon, from, room);
    uint32_t found = from;
    while (walk_on(by, &back, &found) && found != to) continue;
    end_walk(&back);
    return found == to;
}

void rm_expand_reduced(const void *instance, const gs_word *state, gs_sink *out) {
    const rm_dungeon *dungeon = instance;
    walker by = {.dungeon = dungeon, .state = state};
    uint32_t origin = rm_room_of(dungeon, state), *room = out->scratch, passage = 0;
    rm_count_things(dungeon, state, by.held);
    walk there = begin_walk(dungeon, origin, room);
    for (uint32_t found; !passage && walk_on(&by, &there, &found);)
        if (found != origin && (dungeon->rooms[found].is_goal ||
                                (rm_has_gift(dungeon, state, found) &&
                                 (dungeon->is_reversible ||
                                  leads_to(&by, found, origin, room + 2 * dungeon->room_count)))))
            passage = there.first_passage[found];
    end_walk(&there);
    if (passage) rm_emit_move(dungeon, state, by.held, &dungeon->passages[passage - 1], out);
    else rm_expand(dungeon, state, out);
}
