#include "rules.h"

typedef struct {
    kd_game *game;
    const kd_legend *legend;
    size_t counts[KD_CHARACTERS]; /* how often each character occurs in the level */
    uint32_t *stack;              /* for joining doors */
} layout;

static size_t count_role(const layout *self, kd_role role) {
    size_t sum = 0;
    for (const char *tile = self->legend->lists[role]; *tile; tile++)
        sum += self->counts[(int)*tile];
    return sum;
}

/* Returns the role that a character has in this level. A door that can never open is a wall. Unless
 * every state matters, a key, item or switch that opens nothing and is not a goal is floor. */
static kd_role role_in_level(const layout *self, int tile, bool every_state) {
    kd_role role = self->legend->role[tile];
    unsigned goals = self->legend->goals;
    bool has_partner = self->counts[self->legend->partner[tile]], matters = true;
    bool has_switch = count_role(self, KD_SWITCH);
    switch (role) {
    case KD_START: return KD_FLOOR;
    case KD_DOOR:
    case KD_SMALL_DOOR: return has_partner ? role : KD_WALL;
    case KD_SWITCH_OPEN: return has_switch ? role : KD_FLOOR;
    case KD_SWITCH_SHUT: return has_switch ? role : KD_WALL;
    case KD_TELEPORT: return self->counts[tile] > 1 ? role : KD_FLOOR;
    case KD_EXIT: return goals & KD_GOAL_EXIT ? role : KD_FLOOR;
    case KD_KEY: matters = has_partner || goals & KD_GOAL_KEYS; break;
    case KD_SMALL_KEY: matters = has_partner; break;
    case KD_ITEM: matters = goals & KD_GOAL_ITEMS; break;
    case KD_SWITCH:
        matters = count_role(self, KD_SWITCH_OPEN) || count_role(self, KD_SWITCH_SHUT);
        break;
    default: break;
    }
    return matters || every_state ? role : KD_FLOOR;
}

/* Copies a small door's flag to all connected doors with the same character, by flood fill. */
static void join_doors(const layout *self, size_t first) {
    const gs_grid *grid = &self->game->level.grid;
    uint32_t *flag_at = self->game->flag_at;
    self->stack[0] = (uint32_t)first;
    for (size_t height = 1; height > 0;) {
        size_t cell = self->stack[--height];
        GS_EACH_DIRECTION(direction) {
            size_t next = gs_grid_step(grid, cell, direction);
            if (grid->tiles[next] != grid->tiles[first] || flag_at[next]) continue;
            flag_at[next] = flag_at[first];
            self->stack[height++] = (uint32_t)next;
        }
    }
}

/* Assigns the flags of a role: one per character for keys, and otherwise one per tile. In flag_at,
 * 0 marks a small door that has not been joined yet. No small door has flag 0, because the small
 * keys get their flags first. */
static kd_range assign_role_flags(layout *self, kd_role role) {
    kd_game *game = self->game;
    const gs_grid *grid = &game->level.grid;
    uint32_t first = game->flag_count;
    for (const char *tile = self->legend->lists[role]; *tile; tile++) {
        if (game->role[(int)*tile] != role) continue;
        kd_range *flags = &game->flags[(int)*tile];
        flags->first = game->flag_count;
        if (role == KD_KEY) game->flag_count++;
        for (size_t cell = 0; role != KD_KEY && (cell = gs_grid_find(grid, *tile, cell));) {
            if (game->flag_at[cell]) continue;
            game->flag_at[cell] = game->flag_count++;
            if (role == KD_SMALL_DOOR && self->legend->joins_small_doors) join_doors(self, cell);
        }
        flags->count = game->flag_count - flags->first;
    }
    return (kd_range){first, game->flag_count - first};
}

static void share_flags(layout *self) {
    kd_game *game = self->game;
    uint32_t switched = game->flag_count;
    for (int tile = 0; tile < KD_CHARACTERS; tile++) {
        if (game->role[tile] == KD_DOOR)
            game->flags[tile] = game->flags[self->legend->partner[tile]];
        if (game->role[tile] >= KD_SWITCH) game->flags[tile].first = switched;
        if (game->role[tile] == KD_SWITCH) game->flag_count = switched + 1;
    }
}

static void list_teleports(const layout *self) {
    kd_game *game = self->game;
    uint32_t count = 0;
    for (int tile = 0; tile < KD_CHARACTERS; tile++) {
        if (game->role[tile] != KD_TELEPORT) continue;
        game->flags[tile] = (kd_range){count, (uint32_t)self->counts[tile]};
        game->teleport_pairs += (uint64_t)self->counts[tile] * self->counts[tile];
        for (size_t cell = 0; (cell = gs_grid_find(&game->level.grid, (char)tile, cell));)
            game->teleports[count++] = (uint32_t)cell;
    }
}

bool kd_assign_flags(gs_host *host, kd_game *game) {
    const gs_grid *grid = &game->level.grid;
    layout self = {.game = game, .legend = game->level.legend};
    for (size_t cell = 0; cell < grid->cells; cell++) self.counts[(int)grid->tiles[cell]]++;
    for (int tile = 0; tile < KD_CHARACTERS; tile++)
        if (self.counts[tile])
            game->role[tile] = (uint8_t)role_in_level(&self, tile, host->every_state);
    if (self.legend->goals & KD_GOAL_EXIT && !count_role(&self, KD_EXIT))
        host->space->flags |= GS_UNSOLVABLE;

    bool flags_by_cell = count_role(&self, KD_ITEM) || count_role(&self, KD_SMALL_KEY);
    game->flag_at = gs_alloc(host, flags_by_cell ? grid->cells : 0, sizeof *game->flag_at);
    game->teleports = gs_alloc(host, count_role(&self, KD_TELEPORT), sizeof *game->teleports);
    self.stack = gs_alloc(host, count_role(&self, KD_SMALL_DOOR), sizeof *self.stack);
    if (!game->flag_at || !game->teleports || !self.stack) return false;
    game->keys = assign_role_flags(&self, KD_KEY);
    game->items = assign_role_flags(&self, KD_ITEM);
    assign_role_flags(&self, KD_SMALL_KEY);
    assign_role_flags(&self, KD_SMALL_DOOR);
    share_flags(&self);
    list_teleports(&self);
    return true;
}

static inline void step_to(const kd_game *game, const gs_word *state, size_t player, size_t cell,
                           kd_tile tile, gs_sink *out) {
    kd_entry entry = kd_entry_effect(game, state, tile);
    if (entry == KD_BLOCKED) return;
    gs_word *next = gs_draft(out, state);
    kd_set_position(game, next, player, cell);
    if (entry == KD_CHANGE) gs_flip_bit(next, tile.flag);
    gs_emit_state(out, next);
}

void kd_emit_single_moves(const kd_game *game, const gs_word *state, gs_sink *out) {
    for (size_t player = 0; player < game->level.players; player++) {
        size_t cell = kd_position(game, state, player);
        GS_EACH_DIRECTION(direction) {
            size_t next = gs_grid_step(&game->level.grid, cell, direction);
            kd_tile tile = kd_tile_at(game, next);
            if (kd_allows_direction(tile.role, direction))
                step_to(game, state, player, next, tile, out);
        }
        kd_tile here = kd_tile_at(game, cell);
        if (here.role != KD_TELEPORT) continue;
        kd_range group = game->flags[here.character];
        for (uint32_t i = group.first; i < group.first + group.count; i++)
            if (game->teleports[i] != cell)
                step_to(game, state, player, game->teleports[i], here, out);
    }
}
