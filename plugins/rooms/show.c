#include "show.h"

#include "../locks/colours.h"
#include "graphviz.h"
#include "rules.h"

#include <inttypes.h>
#include <stdio.h>

/* Without a layout from Graphviz, the rooms are drawn in rows. */
enum { ROOMS_A_ROW = 10, ROOM_GAP = 160, CAPTION_SIZE = 128 };

void rm_move_text(const void *instance, const gs_word *from, const gs_word *to, uint64_t cost,
                  gs_text *out) {
    (void)from, (void)cost;
    const rm_dungeon *dungeon = instance;
    gs_print(out, "%s", dungeon->rooms[rm_room_of(dungeon, to)].move);
}

void rm_held_text(const void *instance, const gs_word *state, gs_text *out) {
    const rm_dungeon *dungeon = instance;
    const char *comma = "";
    int64_t held[RM_MAX_THINGS];
    rm_count_things(dungeon, state, held);
    for (size_t thing = 0; thing < dungeon->thing_count; thing++) {
        if (!held[thing]) continue;
        gs_print(out, "%s%s", comma, dungeon->things[thing].name);
        if (held[thing] > 1) gs_print(out, " (%" PRId64 ")", held[thing]);
        comma = ", ";
    }
    if (!*comma) gs_print(out, "nothing");
}

void rm_state_text(const void *instance, const gs_word *state, gs_text *out) {
    const rm_dungeon *dungeon = instance;
    gs_print(out, "in %s, with ", dungeon->rooms[rm_room_of(dungeon, state)].move);
    rm_held_text(dungeon, state, out);
    for (uint32_t flag = 0; flag < dungeon->first_lock_flag; flag++)
        if (gs_bit(state, flag))
            gs_print(out, ", %s emptied", dungeon->rooms[dungeon->givers[flag]].move);
    for (uint32_t i = 0; i < dungeon->passage_count; i++) {
        const rm_passage *passage = &dungeon->passages[i];
        if (passage->spends != RM_NOTHING && i <= passage->twin &&
            gs_bit(state, dungeon->first_lock_flag + passage->lock))
            gs_print(out, ", %s to %s unlocked", dungeon->rooms[passage->from].move,
                     dungeon->rooms[passage->to].move);
    }
}

/* ---- Pictures */

static uint32_t group_of(const rm_dungeon *dungeon, int thing) {
    uint32_t colour = thing < 0 ? 0 : kd_colour_in(dungeon->things[thing].name);
    return colour ? colour : (uint32_t)(thing + 1);
}

static bool is_needed(const rm_dungeon *dungeon, size_t thing) {
    for (size_t i = 0; i < dungeon->passage_count; i++)
        if (dungeon->passages[i].needs &&
            kd_set_has(dungeon->passages[i].needs->uses.counters, thing))
            return true;
    return false;
}

static void draw_room(const rm_dungeon *dungeon, size_t index, rm_point at, gs_canvas *canvas) {
    const rm_room *room = &dungeon->rooms[index];
    char caption[CAPTION_SIZE];
    size_t length = (size_t)snprintf(caption, sizeof caption, "%s", room->name);
    for (size_t i = 0; i < room->gift_count && length < sizeof caption; i++)
        length += (size_t)snprintf(caption + length, sizeof caption - length, "%s %s",
                                   i ? "," : ":", dungeon->things[room->gifts[i]].name);
    int thing = room->gift_count ? *room->gifts : RM_NOTHING;
    gs_shape shape = room->is_goal                       ? GS_EXIT
                     : thing < 0                         ? (room->is_start ? GS_START : GS_FLOOR)
                     : dungeon->things[thing].is_spent   ? GS_SMALL_KEY
                     : is_needed(dungeon, (size_t)thing) ? GS_KEY
                                                         : GS_ITEM;
    gs_draw(canvas, 0, index, shape, group_of(dungeon, thing), NULL);
    gs_draw_place(canvas, index, at.x, at.y, caption);
}

static int thing_of(const rm_passage *passage) {
    kd_set read = passage->needs ? passage->needs->uses.counters : (kd_set){0};
    return passage->spends != RM_NOTHING ? passage->spends : kd_set_take(&read);
}

/* A lock that works both ways is halfway along its passage, and any other is nearer its own end. */
static void draw_passage(const rm_dungeon *dungeon, size_t index, const rm_point *points,
                         gs_canvas *canvas) {
    const rm_passage *passage = &dungeon->passages[index];
    size_t cell = dungeon->room_count + index;
    bool spends = passage->spends != RM_NOTHING, is_first = cell == rm_cell_of(dungeon, index);
    gs_shape shape = !is_first          ? GS_OUTSIDE
                     : passage->is_shut ? GS_WALL
                     : spends           ? GS_SMALL_DOOR
                     : passage->needs   ? GS_DOOR
                                        : GS_OUTSIDE;
    rm_point from = points[passage->from], to = points[passage->to];
    int32_t share = passage->twin == index ? 40 : 50;
    char caption[CAPTION_SIZE];
    snprintf(caption, sizeof caption, "%s%s%s", spends ? dungeon->things[passage->spends].name : "",
             spends && passage->needs ? "; " : "", passage->needs_text);
    gs_draw(canvas, 0, cell, shape, group_of(dungeon, thing_of(passage)), NULL);
    gs_draw_place(canvas, cell, from.x + (to.x - from.x) * share / 100,
                  from.y + (to.y - from.y) * share / 100, caption);
    if (is_first) gs_draw_link(canvas, passage->from, passage->to, passage->twin == index);
}

void rm_draw_board(const void *instance, gs_canvas *canvas) {
    const rm_dungeon *dungeon = instance;
    if (!gs_draw_begin(canvas, 1, dungeon->room_count + dungeon->passage_count)) return;
    rm_point *points = dungeon->points;
    if (!rm_lay_out(dungeon, points))
        for (int32_t room = 0; (size_t)room < dungeon->room_count; room++)
            points[room] = (rm_point){room % ROOMS_A_ROW * ROOM_GAP, room / ROOMS_A_ROW * ROOM_GAP};
    for (size_t room = 0; room < dungeon->room_count; room++)
        draw_room(dungeon, room, points[room], canvas);
    for (size_t passage = 0; passage < dungeon->passage_count; passage++)
        draw_passage(dungeon, passage, points, canvas);
}

void rm_draw_state(const void *instance, const gs_word *state, gs_canvas *canvas) {
    gs_draw(canvas, 0, rm_room_of(instance, state), GS_PLAYER, 0, NULL);
}

static bool looks_open(const rm_dungeon *dungeon, const gs_word *state, const int64_t *held,
                       const rm_passage *passage) {
    return rm_access_to(dungeon, state, held, passage) == RM_OPEN;
}

void rm_draw_step(const void *instance, const gs_word *from, const gs_word *to, uint64_t cost,
                  gs_canvas *canvas) {
    (void)cost;
    const rm_dungeon *dungeon = instance;
    uint32_t room = rm_room_of(dungeon, to);
    int64_t before[RM_MAX_THINGS], after[RM_MAX_THINGS];
    rm_count_things(dungeon, from, before);
    rm_count_things(dungeon, to, after);
    gs_draw_move(canvas, 0, 0, room, GS_WALK);
    if (rm_has_gift(dungeon, from, room) && !dungeon->rooms[room].is_goal)
        gs_draw_pick_up(canvas, 0, room);
    for (size_t i = 0; i < dungeon->passage_count; i++) {
        const rm_passage *passage = &dungeon->passages[i];
        bool is_open = looks_open(dungeon, to, after, passage);
        gs_shape shape = passage->spends != RM_NOTHING
                             ? (is_open ? GS_OPEN_SMALL_DOOR : GS_SMALL_DOOR)
                             : (is_open ? GS_OPEN_DOOR : GS_DOOR);
        if (is_open != looks_open(dungeon, from, before, passage))
            gs_draw(canvas, 0, rm_cell_of(dungeon, i), shape, group_of(dungeon, thing_of(passage)),
                    NULL);
    }
}
