/* A dungeon is a graph of rooms as it was read, and the layout of its states.
 *
 * From its lowest bit, a state has a flag for each room that has given its things, a flag for each
 * lock that has been paid for, and the player's room. How many of a thing the player holds follows
 * from the flags. */
#ifndef ROOMS_DUNGEON_H
#define ROOMS_DUNGEON_H

#include "../locks/parser.h"

enum { RM_MAX_THINGS = KD_CHARACTERS, RM_NOTHING = -1 };

#define RM_NO_FLAG UINT32_MAX

typedef struct {
    const char *name;
    const char *move; /* the name, with nothing in it that would end a move */
    bool is_start, is_goal;
    const uint8_t *gifts; /* things, each as often as the room gives it */
    size_t gift_count;
    uint32_t first_passage, passage_count; /* those that leave it */
} rm_room;

/* A passage goes one way. An edge of a `graph` is two. */
typedef struct {
    uint32_t from, to, cost;
    const kd_expression *needs; /* may be NULL */
    const char *needs_text;
    bool is_shut; /* It can never be passed. */
    int spends;   /* a thing, or RM_NOTHING */
    /* The locks between two rooms, one for each thing that can be spent there, are numbered in a
     * row. */
    uint32_t lock, first_lock, lock_count;
    uint32_t twin; /* the like passage the other way, or this one if there is none */
} rm_passage;

typedef struct {
    const char *name;
    uint32_t total; /* in all the rooms */
    bool is_spent;
} rm_thing;

typedef struct {
    int32_t x, y;
} rm_point;

typedef struct {
    const struct rm_words *words;
    uint64_t last_line; /* of the graph, or 0 if it was not read to its end */
    rm_room *rooms;
    rm_passage *passages; /* in the order of the rooms that they leave */
    size_t room_count, passage_count, lock_count;
    uint8_t *lock_things; /* what each lock takes */
    rm_thing things[RM_MAX_THINGS];
    size_t thing_count;

    /* prepare fills in the rest. */
    uint32_t *flag_of; /* by room, or RM_NO_FLAG if it gives nothing that matters */
    uint32_t *givers;  /* the room of each such flag */
    uint32_t first_lock_flag, flag_count;
    unsigned room_bits;
    bool *is_helpful; /* by room: what it gives can make no condition false */
    bool is_reversible;
    rm_point *points; /* room for the layout, which only draw_board makes and uses */
} rm_dungeon;

static inline uint32_t rm_room_of(const rm_dungeon *self, const gs_word *state) {
    return (uint32_t)gs_field(state, self->flag_count, self->room_bits);
}

#endif
