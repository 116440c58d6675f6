#include "prepare.h"

#include "conditional_paths.h"
#include "macro_moves.h"
#include "move_table.h"
#include "reach.h"
#include "reductions.h"
#include "show.h"
#include "tour_bound.h"

/* A level with few things, or with few states in all, is searched faster than it is examined. */
enum { FEWEST_THINGS = 4, FEWEST_STATE_BITS = 17, THINGS_A_CRATE = 4 };

static bool is_worth_examining(const kd_level *level, gs_purpose purpose) {
    if (purpose == GS_FOR_EVERY_STATE || level->book->reductions != KD_AUTO)
        return purpose != GS_FOR_EVERY_STATE && level->book->reductions == KD_ALWAYS;
    uint64_t things = THINGS_A_CRATE * (uint64_t)kd_count_of(level, level->book->crate_symbols);
    KD_EACH(symbol, level->present) {
        const kd_tile_kind *kind = level->book->kind_of[symbol];
        things += kind->becomes ? level->counts[symbol] : kind->entry.does != NULL;
    }
    return things >= FEWEST_THINGS && things + gs_bits_for(level->grid.cells) >= FEWEST_STATE_BITS;
}

static bool contract(gs_host *host, kd_game *game) {
    return kd_contract_graph(host, game) && (!game->nodes || kd_precompute_paths(host, game));
}

static bool reduce(gs_host *host, kd_game *game, gs_purpose purpose, const kd_reach *reach) {
    bool is_exact = true;
    if (!kd_find_reductions(host, game) ||
        (purpose == GS_FOR_SOFTLOCKS && !kd_aim_at_softlocks(host, game, &is_exact)) ||
        (is_exact && !contract(host, game)))
        return false;
    if (!game->nodes) return true;
    host->space->flags |= GS_REDUCIBLE | (game->is_reversible ? GS_KEEPS_SOFTLOCKS : 0);
    return purpose != GS_FOR_LEAST_COST || kd_tabulate_tours(host, game, reach->widest_round);
}

static bool examine(gs_host *host, kd_game *game, gs_purpose purpose) {
    kd_reach reach = {0};
    if (gs_has_room(host, kd_reach_size(game))) {
        if (!kd_find_reach(host, game, &reach)) return false;
        gs_free(host, reach.marks);
        if (!kd_may_reach_goal(game, &reach)) host->space->flags |= GS_UNSOLVABLE;
    }
    return !game->is_simple || host->space->flags & GS_UNSOLVABLE ||
           reduce(host, game, purpose, &reach);
}

static void describe_space(kd_game *game, gs_space *space) {
    size_t positions = game->nodes ? game->node_count
                                   : game->level.grid.cells + (game->has_hubs ? KD_CHARACTERS : 0);
    game->position_bits = gs_bits_for(positions);
    space->state_bits = kd_state_bits(game);
    space->index_count = GS_TOO_MANY;
    if (space->state_bits < 64)
        space->index_count = (uint64_t)positions << (space->state_bits - game->position_bits);
    if (game->nodes || game->is_weighted) space->flags |= GS_WEIGHTED;
    if (!game->tours) space->flags |= GS_WEAK_BOUND;
    if (game->nodes) space->scratch_size = kd_macro_scratch_size(game) + kd_text_scratch_size(game);
    if (!game->is_simple) space->scratch_size = kd_state_words(game) * sizeof(gs_word);
}

bool kd_prepare(gs_host *host, kd_game *game) {
    gs_purpose purpose = gs_purpose_of(host);
    size_t players = game->level.players;
    bool examines = is_worth_examining(&game->level, purpose);
    if (!kd_set_up_game(host, game, host->every_state && !examines)) return false;
    bool fits = game->first_position + players * gs_bits_for(players) <= GS_MAX_STATE_BITS;
    bool is_open = fits && !(host->space->flags & GS_UNSOLVABLE);
    bool joins_moves = is_open && game->is_simple && !host->every_state;
    if (is_open && examines ? !examine(host, game, purpose) : joins_moves && !contract(host, game))
        return false;
    if (fits && !game->is_simple && !kd_make_move_table(host, game)) return false;
    game->has_hubs = joins_moves && !game->nodes && players == 1 &&
                     game->teleport_pairs > game->level.grid.cells;
    describe_space(game, host->space);
    return true;
}
