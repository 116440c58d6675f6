/* From a case to its answer: checks that the plugin can do what is asked, prepares, searches, and
 * puts routes into words. */
#ifndef GS_LIBRARY_SOLVE_H
#define GS_LIBRARY_SOLVE_H

#include "library/picture.h"

typedef enum { GS_REQUIRE_NOTHING, GS_REQUIRE_SOLVABLE, GS_REQUIRE_NO_SOFTLOCK } gs_requirement;

/* What the user asks of every case. */
typedef struct {
    bool explore, route, softlocks, draw, keep_visited;
    gs_requirement require;
    uint64_t max_depth; /* GS_MAX_DEPTH: not given */
} gs_question;

/* A finished layer, for --explore. */
typedef struct {
    uint64_t depth, count;
} gs_depth_count;

/* A path in words. */
typedef struct {
    bool found;
    uint64_t cost;
    gs_buffer moves;  /* a text, if the plugin can name its moves */
    gs_buffer pieces; /* for a picture: the gs_pieces */
} gs_way;

typedef struct {
    const gs_case_name *name;
    gs_result result;
    bool sought_softlock;
    gs_way route, softlock;
    gs_picture picture;
    double seconds, time_limit;
    uint64_t peak_memory, memory_limit; /* the limit only if it was met */
    unsigned ranks;
} gs_answer;

/* Before any input: refuses what the plugin, or a cluster, cannot do for any case. */
bool gs_question_fits(const gs_question *question, const gs_puzzle *puzzle);

/* False on an error; a limit is an answer. Free the answer either way, before the case. */
bool gs_solve(gs_puzzle *puzzle, gs_case *found, const gs_question *question, gs_observer *observer,
              gs_answer *answer);
void gs_answer_free(gs_answer *answer);

/* Whether the answer is known to fall short of the requirement. */
bool gs_answer_fails(const gs_answer *answer, gs_requirement requirement);

#endif
