#include "report/plain.h"

#include "text/units.h"

#include <errno.h>
#include <inttypes.h>

enum { LONGEST_ASIDE = 200 };

bool gs_flush_output(gs_error *error) {
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           gs_error_set(error, GS_SYSTEM_FAILED, "cannot write the output: %s", strerror(errno));
}

static void print_moves(FILE *stream, const gs_trace *trace) {
    for (size_t i = 0; gs_trace_move(trace, i); i++) {
        putc(' ', stream);
        fputs(gs_trace_move(trace, i), stream);
    }
    putc('\n', stream);
}

void gs_print_answer(const gs_answer *answer) {
    const gs_trace *route = gs_answer_trace(answer, "route");
    const gs_trace *softlock = gs_answer_trace(answer, "softlock");
    int64_t number;
    if (!gs_answer_number(answer, "answer", &number)) {
        puts("?");
        return;
    }
    if (!answer->question.explore) printf("%" PRId64 "\n", number);
    if (answer->question.route && route) {
        fputs("route:", stdout);
        print_moves(stdout, route);
    }
    if (!answer->question.softlocks) return;
    if (softlock) {
        printf("softlock: %" PRIu64, gs_trace_cost(softlock));
        print_moves(stdout, softlock);
    } else puts("softlock: none");
}

void gs_print_case_name(FILE *stream, const gs_case_name *name) {
    if (stream == stderr) fputs("gridsearch: ", stream);
    gs_write_safely(stream, name->file);
    fprintf(stream, ":%" PRIu64 ": case %" PRIu64, name->line, name->number);
    if (name->title.size) {
        fputs(" \"", stream);
        gs_write_safely(stream, name->title.data);
        fputc('"', stream);
    }
    fputs(": ", stream);
}

void gs_print_notice(const char *text) {
    fputs("gridsearch: ", stderr);
    gs_write_safely(stderr, text);
    fputc('\n', stderr);
}

void gs_print_stats(const gs_answer *answer) {
    const gs_statistics *statistics = &answer->statistics;
    gs_print_case_name(stderr, answer->name);
    fprintf(stderr,
            "states %" PRIu64 ", transitions %" PRIu64 ", depth %" PRIu64
            ", backend %s, threads %u, time %.3f s, peak memory %s",
            statistics->states, statistics->transitions, statistics->depth, statistics->backend,
            statistics->threads, answer->seconds, gs_show_size(answer->peak_memory).text);
    if (answer->ranks) fprintf(stderr, ", ranks %u", answer->ranks);
    fprintf(stderr, ", algorithm %s\n", statistics->algorithm);
    for (unsigned rank = 0; rank < answer->ranks; rank++) {
        const gs_share *share = &answer->shares[rank];
        fprintf(stderr, "  rank %u: states %" PRIu64 " (%.1f%%), peak memory %s, sent %s\n", rank,
                share->states,
                statistics->states ? 100 * (double)share->states / (double)statistics->states : 0,
                gs_show_size(share->peak_memory).text, gs_show_size(share->bytes_sent).text);
    }
}

static void advise_on_memory(const gs_answer *answer) {
    const gs_question *question = &answer->question;
    fputs("try a larger --memory-limit", stderr);
    if (answer->ranks) fputs(", or more ranks", stderr);
    if (strcmp(answer->statistics.backend, gs_bitset_backend.name) == 0)
        fputs(", or --backend hash", stderr);
    if (gs_asks_for_softlock(question) || question->route || gs_asks_for_board(question))
        fputs(", or the bare answer, since routes and soft-locks keep every state", stderr);
}

void gs_explain_limit(const gs_answer *answer) {
    const gs_question *question = &answer->question;
    const gs_statistics *statistics = &answer->statistics;
    gs_print_case_name(stderr, answer->name);
    fprintf(stderr, "the %s limit of ", gs_answer_text(answer, "limit"));
    if (answer->stop == GS_STOPPED_BY_MEMORY)
        fputs(gs_show_size(answer->memory_limit).text, stderr);
    else if (answer->stop == GS_STOPPED_BY_TIME) fprintf(stderr, "%g s", answer->time_limit);
    else fprintf(stderr, "%" PRIu64, question->max_depth);
    fprintf(stderr, " stopped the search at depth %" PRIu64 ", after %" PRIu64 " state%s; ",
            statistics->depth, statistics->states, gs_plural(statistics->states));
    if (answer->stop == GS_STOPPED_BY_MEMORY) advise_on_memory(answer);
    else if (answer->stop == GS_STOPPED_BY_TIME) fputs("try a longer --time-limit", stderr);
    else if (question->max_depth < GS_MAX_DEPTH) fputs("try a larger --max-depth", stderr);
    else fputs("no cost may be larger", stderr);
    fputc('\n', stderr);
}

void gs_explain_failure(const gs_answer *answer) {
    const gs_trace *softlock = &answer->softlock;
    uint64_t cost = gs_trace_cost(softlock);
    gs_print_case_name(stderr, answer->name);
    if (answer->verdict == GS_NO_SOLUTION) {
        fputs("not solvable\n", stderr);
        return;
    }
    fprintf(stderr, "a soft-lock after %" PRIu64 " move%s", cost, gs_plural(cost));
    if (softlock->text.size && softlock->text.size <= LONGEST_ASIDE + 1) {
        fputc(':', stderr);
        print_moves(stderr, softlock);
    } else fputc('\n', stderr);
}
