/* Key and door puzzles whose symbols and rules come from a config.
 *
 *   legend             reads the config
 *   level              reads a level
 *   string_list        reads a level that is written as a list of strings
 *   rules              defines the states and the single moves
 *   contracted_graph   reduces the grid to its points of interest and the distances between them
 *   conditional_paths  precomputes paths in that graph, with the flags that each requires
 *   macro_moves        generates the steps from one point of interest to the next
 *   show               prints moves and states, and draws levels */
#include "conditional_paths.h"
#include "macro_moves.h"
#include "show.h"

static bool configure(gs_host *host, void *instance) {
    kd_legend *legend = gs_alloc(host, 1, sizeof *legend);
    ((kd_game *)instance)->level.legend = legend;
    return legend && kd_read_legend(host, legend);
}

static bool read_level(gs_host *host, void *instance) {
    return kd_read_level(host, &((kd_game *)instance)->level);
}

static bool skip_level(gs_host *host, const void *instance) {
    return kd_skip_level(host, &((const kd_game *)instance)->level);
}

static bool prepare(gs_host *host, void *instance) {
    kd_game *game = instance;
    gs_space *space = host->space;
    if (!kd_assign_flags(host, game)) return false;
    uint64_t min_bits = game->flag_count + game->level.players * gs_bits_for(game->level.players);
    bool will_be_searched = !(space->flags & GS_UNSOLVABLE) && min_bits <= GS_MAX_STATE_BITS;
    if (!host->every_state && will_be_searched && !kd_contract_graph(host, game)) return false;
    if (game->nodes && !kd_precompute_paths(host, game)) return false;

    size_t positions = game->nodes ? game->node_count : game->level.grid.cells;
    game->position_bits = gs_bits_for(positions);
    space->state_bits = game->flag_count + game->level.players * game->position_bits;
    space->index_count = GS_TOO_MANY;
    if (space->state_bits < 64)
        space->index_count = (uint64_t)positions << (space->state_bits - game->position_bits);
    if (game->nodes) {
        space->flags |= GS_WEIGHTED;
        space->scratch_size = kd_macro_scratch_size(game) + kd_text_scratch_size(game);
    }
    return true;
}

/* Emits one state with a player on every start or, with a single player, one state per start. */
static void starts(const void *instance, gs_sink *out) {
    const kd_game *game = instance;
    const kd_level *level = &game->level;
    for (size_t first = 0; first < level->start_count; first += level->players) {
        gs_word *state = gs_draft(out, NULL);
        for (size_t player = 0; player < level->players; player++)
            kd_set_position(game, state, player,
                            game->nodes ? first + player : level->starts[first + player]);
        gs_emit_state(out, state);
    }
}

static void expand(const void *instance, const gs_word *state, gs_sink *out) {
    const kd_game *game = instance;
    if (game->nodes) kd_emit_macro_moves(game, state, out);
    else kd_emit_single_moves(game, state, out);
}

static bool is_goal(const void *instance, const gs_word *state) {
    const kd_game *game = instance;
    bool meets_exit_goal = !(game->level.legend->goals & KD_GOAL_EXIT);
    for (size_t player = 0; !meets_exit_goal && player < game->level.players; player++)
        meets_exit_goal = kd_tile_at(game, kd_cell_of(game, state, player)).role == KD_EXIT;
    return meets_exit_goal && kd_has_collected_all(game, state);
}

GS_PLUGIN(
        .name = "keydoor", .summary = "key and door puzzles, with symbols and rules from a config",
        .input =
            "Levels as rows of the legend's characters, with blank lines between them. Rows may\n"
            "be ragged: what is missing is wall. A line that starts with ';' is a comment, and\n"
            "the last one before a level is its title. The example is in the default legend.\n",
        .example =
            "; The cellar\n"
            "###########\n#@.k#a..#$#\n#.###K#.A.#\n#.....#####\n#K##..A..>#\n#..########\n####\n",
        .options = kd_options, .option_count = KD_OPTIONS, .instance_size = sizeof(kd_game),
        .configure = configure, .read = read_level, .skip_case = skip_level, .needs = GS_NEEDS_1_1,
        .prepare = prepare, .starts = starts, .expand = expand, .is_goal = is_goal,
        .move_text = kd_move_text, .state_text = kd_state_text, .draw_board = kd_draw_board,
        .draw_state = kd_draw_state, .draw_step = kd_draw_step);
