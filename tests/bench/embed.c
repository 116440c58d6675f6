/* A program that embeds the engine. It reads a file of dungeons into memory, solves each one with a
 * route, and prints how many there were, the sum of their answers, and the seconds that it took. */
#include <gridsearch/gridsearch.h>
#include <stdio.h>
#include <time.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(void) {
    static char text[16 << 20];
    size_t size = fread(text, 1, sizeof text, stdin);
    double began = now();
    gs_solver *solver = gs_solver_new();
    if (!solver) return 1;
    gs_status status = gs_solver_load(solver, NULL, "dungeon");
    if (!status) status = gs_solver_ask(solver, "route", NULL);
    if (!status) status = gs_solver_read_memory(solver, "levels", text, size);
    long long count = 0, sum = 0;
    for (const gs_answer *answer;
         !status && !(status = gs_solver_next(solver, &answer)) && answer;) {
        int64_t moves;
        if (!gs_answer_number(answer, "answer", &moves)) return 1;
        count++;
        sum += moves;
    }
    if (status) fprintf(stderr, "%s\n", gs_solver_error(solver));
    gs_solver_free(solver);
    printf("%lld %lld %f\n", count, sum, now() - began);
    return (int)status;
}
