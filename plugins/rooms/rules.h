/* What the player holds, and where that lets them go. */
#ifndef ROOMS_RULES_H
#define ROOMS_RULES_H

#include "../locks/intervals.h"
#include "dungeon.h"

/* Lays out the states. Unless it `keeps_everything`, a room has no flag for things that no passage
 * asks for. Returns false on failure. */
bool rm_lay_out_states(gs_host *host, rm_dungeon *dungeon, bool keeps_everything);

/* Counts each thing that the player holds. */
void rm_count_things(const rm_dungeon *dungeon, const gs_word *state, int64_t held[RM_MAX_THINGS]);

typedef enum { RM_SHUT, RM_OPEN, RM_LOCKED /* It can be passed by spending a thing. */ } rm_access;

rm_access rm_access_to(const rm_dungeon *dungeon, const gs_word *state, const int64_t *held,
                       const rm_passage *passage);

/* Returns whether a room still has something to give. */
static inline bool rm_has_gift(const rm_dungeon *dungeon, const gs_word *state, uint32_t room) {
    return dungeon->flag_of[room] != RM_NO_FLAG && !gs_bit(state, dungeon->flag_of[room]);
}

/* Puts the player in a room, which gives its things. */
void rm_enter(const rm_dungeon *dungeon, gs_word *state, uint32_t room);

/* Emits the move along a passage, if it can be made. */
void rm_emit_move(const rm_dungeon *dungeon, const gs_word *state, const int64_t *held,
                  const rm_passage *passage, gs_sink *out);

/* Emits every move. */
void rm_expand(const void *instance, const gs_word *state, gs_sink *out);

/* Bounds a condition, for a player who holds at most so many of each thing. */
kd_interval rm_range_of(const int64_t most[RM_MAX_THINGS], const kd_expression *condition);

/* Returns whether a passage can be open to such a player, perhaps from its other side. */
bool rm_may_open(const rm_dungeon *dungeon, const rm_passage *passage,
                 const int64_t most[RM_MAX_THINGS]);

/* Gives the number of each thing in the whole dungeon. */
void rm_count_totals(const rm_dungeon *dungeon, int64_t totals[RM_MAX_THINGS]);

/* Returns false if a condition may overflow, or divide by zero. */
bool rm_is_safe(const rm_dungeon *dungeon, const kd_expression *condition);

#endif
