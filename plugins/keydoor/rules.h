/* The states of a level, and how entering a tile changes them.
 *
 * A state holds the flags, followed by each player's position. There is one flag for each kind of
 * key, each item, each small key and each small door, and one that all switches share. The number
 * of small keys in hand is not stored: it is the number taken minus the number of doors opened. */
#ifndef KEYDOOR_RULES_H
#define KEYDOOR_RULES_H

#include "level.h"

/* A range of consecutive flags, or of entries in kd_game.teleports. */
typedef struct {
    uint32_t first, count;
} kd_range;

/* A tile as the rules see it. */
typedef struct {
    uint8_t role, character;
    uint32_t flag; /* the flag that the tile sets or tests */
} kd_tile;

typedef struct kd_node kd_node;

typedef struct {
    kd_level level;
    uint8_t role[KD_CHARACTERS]; /* as in the legend, but simplified for this level */
    kd_range flags[KD_CHARACTERS];
    uint32_t *flag_at; /* by cell, for the tiles that have a flag of their own */
    kd_range keys, items;
    uint32_t flag_count;
    uint32_t *teleports; /* cells grouped by character; `flags` holds each group's range */
    uint64_t teleport_pairs;

    unsigned position_bits;
    kd_node *nodes; /* a position is an index into this, or a cell if this is NULL */
    size_t node_count, edge_count;
    bool has_paths;
} kd_game;

typedef enum { KD_BLOCKED, KD_NO_CHANGE, KD_CHANGE } kd_entry;

/* Decides each character's role in this level, assigns the flags and lists the teleports. Returns
 * false on failure. */
bool kd_assign_flags(gs_host *host, kd_game *game);

/* Emits every single move. */
void kd_emit_single_moves(const kd_game *game, const gs_word *state, gs_sink *out);

static inline kd_tile kd_tile_at(const kd_game *game, size_t cell) {
    uint8_t character = (uint8_t)game->level.grid.tiles[cell], role = game->role[character];
    bool has_own = role == KD_ITEM || role == KD_SMALL_KEY || role == KD_SMALL_DOOR;
    return (kd_tile){role, character, has_own ? game->flag_at[cell] : game->flags[character].first};
}

static inline size_t kd_position(const kd_game *game, const gs_word *state, size_t player) {
    return gs_field(state, game->flag_count + player * game->position_bits, game->position_bits);
}

static inline void kd_set_position(const kd_game *game, gs_word *state, size_t player,
                                   size_t position) {
    gs_set_field(state, game->flag_count + player * game->position_bits, game->position_bits,
                 position);
}

static inline uint32_t kd_count_set(const gs_word *state, kd_range flags) {
    uint32_t set = 0;
    for (uint32_t done = 0; done < flags.count; done += 64) {
        unsigned bits = flags.count - done < 64 ? flags.count - done : 64;
        set += (uint32_t)__builtin_popcountll(gs_field(state, flags.first + done, bits));
    }
    return set;
}

/* Returns whether every goal other than the exit is met. */
static inline bool kd_has_collected_all(const kd_game *game, const gs_word *state) {
    unsigned goals = game->level.legend->goals;
    return (!(goals & KD_GOAL_KEYS) || kd_count_set(state, game->keys) == game->keys.count) &&
           (!(goals & KD_GOAL_ITEMS) || kd_count_set(state, game->items) == game->items.count);
}

/* Applies the rules that do not depend on the state: a wall cannot be entered, and a one-way tile
 * can be entered only in its own direction. */
static inline bool kd_allows_direction(kd_role role, int direction) {
    bool is_one_way = role >= KD_ONE_WAY_UP && role <= KD_ONE_WAY_RIGHT;
    return role != KD_WALL && (!is_one_way || (int)role == KD_ONE_WAY_UP + direction);
}

/* Returns the effect of entering a tile, given that kd_allows_direction permits the move. KD_CHANGE
 * means that the move flips the tile's flag. */
static inline kd_entry kd_entry_effect(const kd_game *game, const gs_word *state, kd_tile tile) {
    switch (tile.role) {
    case KD_KEY:
    case KD_SMALL_KEY:
    case KD_ITEM: return gs_bit(state, tile.flag) ? KD_NO_CHANGE : KD_CHANGE;
    case KD_DOOR:
    case KD_SWITCH_SHUT: return gs_bit(state, tile.flag) ? KD_NO_CHANGE : KD_BLOCKED;
    case KD_SWITCH_OPEN: return gs_bit(state, tile.flag) ? KD_BLOCKED : KD_NO_CHANGE;
    case KD_SWITCH: return KD_CHANGE;
    case KD_SMALL_DOOR: {
        if (gs_bit(state, tile.flag)) return KD_NO_CHANGE;
        uint32_t taken =
            kd_count_set(state, game->flags[game->level.legend->partner[tile.character]]);
        return taken > kd_count_set(state, game->flags[tile.character]) ? KD_CHANGE : KD_BLOCKED;
    }
    default: return KD_NO_CHANGE;
    }
}

#endif
