/* A question is what the user asks of every case. */
#ifndef GS_LIBRARY_QUESTION_H
#define GS_LIBRARY_QUESTION_H

#include "loader/puzzle.h"

/* Each of these implies the first. */
enum { GS_REQUIRE_SOLVABLE = 1, GS_REQUIRE_NO_SOFTLOCK = 2, GS_REQUIRE_UNIQUE = 4 };

typedef struct {
    bool explore, verdict, route, softlocks, explain, draw, no_frontier_search, keep_going, strict;
    bool page; /* The picture is a page, which shows each state of a trace in words too. */
    bool count_solutions, hardest, graph;
    unsigned require;
    uint64_t farthest;  /* how many states */
    uint64_t max_depth; /* GS_MAX_DEPTH if none was given */
} gs_question;

/* Returns the question that asks for the answer alone. */
static inline gs_question gs_plain_question(void) {
    return (gs_question){.max_depth = GS_MAX_DEPTH};
}

static inline bool gs_asks_for_softlock(const gs_question *question) {
    return question->softlocks || question->require & GS_REQUIRE_NO_SOFTLOCK;
}

static inline bool gs_asks_for_count(const gs_question *question) {
    return question->count_solutions || question->require & GS_REQUIRE_UNIQUE;
}

static inline bool gs_asks_for_board(const gs_question *question) {
    return question->draw && !question->explore;
}

static inline bool gs_can_draw(const gs_plugin *plugin) {
    return plugin->draw_board && plugin->draw_state;
}

/* Adds one part to the question. See gs_solver_ask. */
bool gs_question_add(gs_question *question, const char *name, const char *value, gs_error *error);

/* These refuse a question that the plugin, or the cluster, cannot answer. The first needs no input.
 * The second looks at a prepared case. */
bool gs_question_fits(const gs_question *question, const gs_puzzle *puzzle);
bool gs_question_fits_model(const gs_question *question, const gs_puzzle *puzzle,
                            const gs_model *model, const gs_query *query);

#endif
