/* Dungeons as graphs of rooms, in Graphviz's DOT.
 *
 *   dot_text, graphviz    cut the input into graphs, and parse and lay out each
 *   attributes, input     turn a graph into a `dungeon`; `passages` indexes it
 *   rules, reductions     give its moves, and those that need be tried
 *   show, explain         put the result in pictures and words */
#include "attributes.h"
#include "explain.h"
#include "input.h"
#include "reductions.h"
#include "show.h"

static bool configure(gs_host *host, void *instance) {
    rm_words *words = gs_alloc(host, 1, sizeof *words);
    ((rm_dungeon *)instance)->words = words;
    return words && rm_read_words(host, words);
}

static bool read_dungeon(gs_host *host, void *instance) { return rm_read_dungeon(host, instance); }

/* The host has put back the line with the closing brace, unless the graph has no other. */
static bool skip_dungeon(gs_host *host, const void *instance) {
    const rm_dungeon *dungeon = instance;
    gs_line line;
    if (dungeon->last_line && gs_read_line(host, &line) && line.number > dungeon->last_line)
        gs_unread_line(host);
    return dungeon->last_line;
}

static bool prepare(gs_host *host, void *instance) {
    rm_dungeon *dungeon = instance;
    gs_space *space = host->space;
    bool is_whole = gs_purpose_of(host) == GS_FOR_EVERY_STATE;
    dungeon->points = gs_alloc(host, dungeon->room_count, sizeof(rm_point));
    if (!dungeon->points || !rm_lay_out_states(host, dungeon, is_whole)) return false;
    space->state_bits = dungeon->flag_count + dungeon->room_bits;
    space->index_count =
        space->state_bits < 64 ? (uint64_t)dungeon->room_count << dungeon->flag_count : GS_TOO_MANY;
    space->flags = GS_NOT_A_GRID;
    for (size_t i = 0; i < dungeon->passage_count; i++)
        if (dungeon->passages[i].cost != 1) space->flags |= GS_WEIGHTED;
    return is_whole || rm_find_reductions(host, dungeon);
}

static void starts(const void *instance, gs_sink *out) {
    const rm_dungeon *dungeon = instance;
    for (uint32_t room = 0; room < dungeon->room_count; room++) {
        if (!dungeon->rooms[room].is_start) continue;
        gs_word *state = gs_draft(out, NULL);
        rm_enter(dungeon, state, room);
        gs_emit_state(out, state);
    }
}

static bool is_goal(const void *instance, const gs_word *state) {
    const rm_dungeon *dungeon = instance;
    return dungeon->rooms[rm_room_of(dungeon, state)].is_goal;
}

GS_PLUGIN(
        .name = "rooms", .summary = "dungeons as graphs of rooms, in Graphviz's DOT",
        .needs = GS_NEEDS_1_1,
        .input =
            "Graphs in DOT. A node is a room, with start=true, goal=true or gives=\"THING, ...\".\n"
            "An edge is a passage, with needs=\"CONDITION\", spends=THING or cost=N.\n",
        .example = "graph keep {\n"
                   "    hall [start=true]; armoury [gives=\"bow, key\"]; throne [goal=true]\n"
                   "    hall -- armoury\n"
                   "    hall -- cellar [spends=key]\n"
                   "    hall -- pantry [spends=key]\n"
                   "    cellar -- throne [needs=bow]\n"
                   "}\n",
        .options = rm_options, .option_count = RM_OPTIONS, .instance_size = sizeof(rm_dungeon),
        .configure = configure, .read = read_dungeon, .skip_case = skip_dungeon, .prepare = prepare,
        .starts = starts, .expand = rm_expand, .expand_reduced = rm_expand_reduced,
        .is_goal = is_goal, .move_text = rm_move_text, .state_text = rm_state_text,
        .draw_board = rm_draw_board, .draw_state = rm_draw_state, .draw_step = rm_draw_step,
        .explainer = &rm_explainer);
