#include "explain.h"

#include "reductions.h"
#include "show.h"

static void print_gifts(const rm_dungeon *dungeon, const rm_room *room, gs_text *out) {
    for (size_t i = 0; i < room->gift_count; i++)
        gs_print(out, "%s%s",
                 !i                         ? ""
                 : i + 1 < room->gift_count ? ", "
                                            : " and ",
                 dungeon->things[room->gifts[i]].name);
}

static void cell_text(const void *instance, size_t row, size_t column, gs_text *out) {
    (void)row;
    gs_print(out, "room %s", ((const rm_dungeon *)instance)->rooms[column].name);
}

static void tell_events(const void *instance, const gs_word *from, const gs_word *to,
                        gs_story *story) {
    const rm_dungeon *dungeon = instance;
    uint32_t index = rm_room_of(dungeon, to);
    const rm_room *origin = &dungeon->rooms[rm_room_of(dungeon, from)],
                  *room = &dungeon->rooms[index];
    for (size_t lock = 0, flag = dungeon->first_lock_flag; lock < dungeon->lock_count;
         lock++, flag++)
        if (gs_bit(from, flag) != gs_bit(to, flag))
            gs_print(gs_tell(story, 0, index), "spend one %s on the passage from %s to %s",
                     dungeon->things[dungeon->lock_things[lock]].name, origin->name, room->name);
    if (!rm_has_gift(dungeon, from, index)) return;
    gs_text *out = gs_tell(story, 0, index);
    gs_print(out, "get ");
    print_gifts(dungeon, room, out);
    gs_print(out, " in room %s", room->name);
}

/* ---- The map. Its places are the rooms, and then the passages. */

/* The first things are each a kind of key. The last kind is for a lock that nothing is known to
 * open. */
enum { LAST_KIND = 63 };

typedef struct {
    const rm_dungeon *dungeon;
    bool *is_reached; /* by place */
    int64_t most[RM_MAX_THINGS];
} survey;

static const rm_passage *passage_at(const survey *self, size_t place) {
    return place < self->dungeon->room_count
               ? NULL
               : &self->dungeon->passages[place - self->dungeon->room_count];
}

/* Returns a thing that a passage asks for, and of which some are out of reach, or RM_NOTHING. */
static int missing_thing(const survey *self, const rm_passage *passage) {
    kd_set asked = passage->needs ? passage->needs->uses.counters : (kd_set){0};
    if (passage->spends != RM_NOTHING) kd_set_add(&asked, (size_t)passage->spends);
    KD_EACH(thing, asked)
    if (thing < LAST_KIND && self->most[thing] < self->dungeon->things[thing].total) return thing;
    return RM_NOTHING;
}

static void describe(const void *context, size_t place, gs_place *out) {
    const survey *self = context;
    const rm_passage *passage = passage_at(self, place);
    out->column = passage ? rm_cell_of(self->dungeon, place - self->dungeon->room_count) : place;
    out->flags = self->is_reached[place] ? GS_PLACE_START : GS_PLACE_NEVER;
    if (!passage && self->dungeon->rooms[place].is_goal) out->flags |= GS_PLACE_EXIT;
    if (self->is_reached[place]) return;
    for (size_t i = 0; !passage && i < self->dungeon->rooms[place].gift_count; i++)
        if (self->dungeon->rooms[place].gifts[i] < LAST_KIND)
            out->gives |= UINT64_C(1) << self->dungeon->rooms[place].gifts[i];
    if (!passage || (!passage->needs && !passage->is_shut && passage->spends == RM_NOTHING)) return;
    int thing = passage->is_shut ? RM_NOTHING : missing_thing(self, passage);
    out->needs = UINT64_C(1) << (thing == RM_NOTHING ? LAST_KIND : thing);
}

static void add_ways(const void *context, size_t place, gs_ways *out) {
    const survey *self = context;
    const rm_passage *passage = passage_at(self, place);
    if (passage) gs_add_way(out, passage->to);
    for (uint32_t i = 0; !passage && i < self->dungeon->rooms[place].passage_count; i++)
        gs_add_way(out, self->dungeon->room_count + self->dungeon->rooms[place].first_passage + i);
}

static void name(const void *context, size_t place, gs_text *out) {
    const survey *self = context;
    const rm_room *rooms = self->dungeon->rooms;
    const rm_passage *passage = passage_at(self, place);
    if (passage)
        gs_print(out, "the passage from %s to %s", rooms[passage->from].name,
                 rooms[passage->to].name);
    else if (rooms[place].is_goal) gs_print(out, "the goal, room %s,", rooms[place].name);
    else {
        gs_print(out, "room %s, which gives ", rooms[place].name);
        print_gifts(self->dungeon, &rooms[place], out);
        gs_print(out, ",");
    }
}

static void need(const void *context, size_t place, gs_text *out) {
    const survey *self = context;
    const rm_passage *passage = passage_at(self, place);
    const rm_thing *things = self->dungeon->things;
    if (passage->is_shut) {
        gs_print(out, "can never be passed");
        return;
    }
    kd_set asked = passage->needs ? passage->needs->uses.counters : (kd_set){0};
    if (passage->needs)
        gs_print(out, "needs `%s`%s", passage->needs_text,
                 passage->spends == RM_NOTHING ? "" : " and ");
    if (passage->spends != RM_NOTHING) {
        gs_print(out, "spends one %s", things[passage->spends].name);
        kd_set_add(&asked, (size_t)passage->spends);
    }
    const char *joint = ", and no room gives ";
    KD_EACH(thing, asked)
    if (!things[thing].total) gs_print(out, "%s%s", joint, things[thing].name), joint = " or ";
    if (*joint == ',')
        gs_print(out, ", and the player never gets there with %s", passage->needs ? "that" : "one");
}

/* The reduced model tries every move in the end, from a state that is at least as good. */
static bool see_state(void *context, const gs_word *state) {
    survey *self = context;
    const rm_dungeon *dungeon = self->dungeon;
    const rm_room *room = &dungeon->rooms[rm_room_of(dungeon, state)];
    int64_t held[RM_MAX_THINGS];
    rm_count_things(dungeon, state, held);
    self->is_reached[room - dungeon->rooms] = true;
    for (uint32_t i = room->first_passage; i < room->first_passage + room->passage_count; i++)
        self->is_reached[dungeon->room_count + i] |=
            rm_access_to(dungeon, state, held, &dungeon->passages[i]) != RM_SHUT;
    return true;
}

static void count_within_reach(survey *self) {
    memset(self->most, 0, sizeof self->most);
    for (size_t room = 0; room < self->dungeon->room_count; room++)
        for (size_t i = 0; self->is_reached[room] && i < self->dungeon->rooms[room].gift_count; i++)
            self->most[self->dungeon->rooms[room].gifts[i]]++;
}

static bool tell_reasons(gs_host *host, const void *instance, gs_story *story) {
    const rm_dungeon *dungeon = instance;
    size_t places = dungeon->room_count + dungeon->passage_count;
    survey self = {.dungeon = dungeon, .is_reached = gs_alloc(host, places, sizeof(bool))};
    if (!self.is_reached) return false;
    if (rm_flood_hopefully(dungeon, self.is_reached, self.most)) {
        memset(self.is_reached, 0, places * sizeof(bool));
        if (!gs_each_state(story, see_state, &self)) return true;
        count_within_reach(&self);
    } else
        for (size_t i = 0; i < dungeon->passage_count; i++)
            self.is_reached[dungeon->room_count + i] =
                self.is_reached[dungeon->passages[i].from] &&
                rm_may_open(dungeon, &dungeon->passages[i], self.most);
    gs_tell_map(story, &(gs_map){sizeof(gs_map), &self, places, .describe = describe,
                                 .ways = add_ways, .name = name, .need = need});
    return true;
}

const gs_explainer rm_explainer = {sizeof rm_explainer, tell_events, tell_reasons, cell_text,
                                   rm_held_text};
