/* A program written against release 1.1 of the library. It calls every function once. */
#include <gridsearch/gridsearch.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static gs_solver *solver;

static void must(gs_status status) {
    if (status == GS_OK) return;
    fprintf(stderr, "%s\n", gs_solver_error(solver));
    exit((int)status);
}

static const gs_answer *next(void) {
    const gs_answer *answer;
    must(gs_solver_next(solver, &answer));
    return answer;
}

static const gs_answer *solve(const char *text) {
    must(gs_solver_read_memory(solver, NULL, text, strlen(text)));
    return next();
}

static int64_t number(const gs_answer *answer, const char *field) {
    int64_t value;
    return gs_answer_number(answer, field, &value) ? value : -2;
}

static void add_layer(void *total, uint64_t depth, uint64_t count) {
    (void)depth;
    *(uint64_t *)total += count;
}

static void check_levels(const char *path) {
    size_t player, row, column, move;
    must(gs_solver_load(solver, NULL, "dungeon"));
    must(gs_solver_set(solver, "search.threads", "1"));
    must(gs_solver_ask(solver, "require", "no-softlock"));
    const char *const flags[] = {"route", "softlocks", "explain", "draw"};
    for (size_t i = 0; i < 4; i++) must(gs_solver_ask(solver, flags[i], NULL));
    must(gs_solver_read_file(solver, path));

    const gs_answer *answer = next();
    const gs_trace *route = gs_answer_trace(answer, "route");
    printf("%s %d %" PRId64 " %s %" PRIu64 "\n", gs_answer_text(answer, "status"),
           (int)gs_answer_status(answer), number(answer, "answer"), gs_trace_move(route, 0),
           gs_trace_cost(gs_answer_trace(answer, "softlock")));
    if (gs_trace_cell(route, 3, &player, &row, &column))
        printf("ends %zu %zu,%zu\n", player, row, column);
    if (gs_answer_remark(answer, "fatal", 0, &row, &column, &move))
        printf("fatal %zu,%zu\n", row, column);
    answer = next();
    printf("reached %d %d\n", gs_answer_reached(answer, 1, 2), gs_answer_reached(answer, 1, 4));
}

static void study_towers(void) {
    gs_solver_reset_question(solver);
    must(gs_solver_load(solver, "hanoi", NULL));
    must(gs_solver_ask(solver, "hardest", NULL));
    must(gs_solver_ask(solver, "count-solutions", NULL));
    must(gs_solver_ask(solver, "graph", NULL));
    const gs_answer *answer = solve("3 3\n");
    printf("%" PRId64 " %" PRId64 " %.7s\n", number(answer, "solutions"), number(answer, "hardest"),
           gs_answer_text(answer, "graph"));

    uint64_t depth, count, total = 0;
    size_t row, column, move, named = 0;
    gs_solver_reset_question(solver);
    must(gs_solver_ask(solver, "explore", NULL));
    must(gs_solver_ask(solver, "farthest", "20"));
    answer = solve("3 3\n");
    while (gs_answer_remark(answer, "farthest", named, &row, &column, &move)) named++;
    if (gs_answer_layer(answer, 7, &depth, &count))
        printf("layer %" PRIu64 " %" PRIu64 " %zu\n", depth, count, named);
    gs_solver_on_progress(solver, NULL, NULL);
    gs_solver_on_layer(solver, add_layer, &total);
    solve("3 3\n");
    printf("total %" PRIu64 "\n", total);

    must(gs_solver_read_example(solver));
    gs_solver_cancel(solver);
    printf("%s\n", gs_answer_text(next(), "limit"));
}

int main(int argc, char **argv) {
    solver = gs_solver_new();
    if (argc != 2 || !solver) return 2;
    printf("%.2s\n", gs_version());
    check_levels(argv[1]);
    study_towers();
    gs_solver_free(solver);
    return 0;
}
