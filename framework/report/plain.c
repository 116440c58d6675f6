#include "report/plain.h"

#include "text/units.h"

#include <errno.h>
#include <inttypes.h>

enum { LONGEST_ASIDE = 200 };

bool gs_flush_output(gs_error *error) {
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           gs_error_set(error, GS_SYSTEM_FAILED, "cannot write the output: %s", strerror(errno));
}

static void print_moves(const gs_way *way) {
    if (way->moves.size) printf(" %s", (const char *)way->moves.data);
    putchar('\n');
}

void gs_print_answer(const gs_answer *answer, const gs_question *question) {
    gs_verdict verdict = answer->result.verdict;
    if (verdict == GS_STOPPED) puts("?");
    if (verdict == GS_STOPPED || verdict == GS_EXPLORED) return;
    if (verdict == GS_NO_SOLUTION) puts("-1");
    else printf("%" PRIu64 "\n", answer->result.answer);
    if (question->route && answer->route.found) {
        fputs("route:", stdout);
        print_moves(&answer->route);
    }
    if (!question->softlocks) return;
    if (answer->softlock.found) {
        printf("softlock: %" PRIu64, answer->softlock.cost);
        print_moves(&answer->softlock);
    } else puts("softlock: none");
}

static void print_name(FILE *stream, const gs_case_name *name) {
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

void gs_print_findings(const gs_case_name *name, const gs_findings *findings) {
    print_name(stdout, name);
    if (findings->fault.size) printf("fault: %s\n", (const char *)findings->fault.data);
    else
        printf("ok: %" PRIu64 " states examined%s%s\n", findings->examined,
               findings->sampled ? ", which is a sample" : "",
               findings->uncompared ? "; too large to compare every whole search" : "");
}

void gs_print_notice(const char *text) {
    fputs("gridsearch: ", stderr);
    gs_write_safely(stderr, text);
    fputc('\n', stderr);
}

void gs_print_stats(const gs_answer *answer) {
    const gs_result *result = &answer->result;
    print_name(stderr, answer->name);
    fprintf(stderr,
            "states %" PRIu64 ", transitions %" PRIu64 ", depth %" PRIu64
            ", backend %s, threads %u, time %.3f s, peak memory %s",
            result->states, result->transitions, result->depth, result->backend, result->threads,
            answer->seconds, gs_show_size(answer->peak_memory).text);
    if (answer->ranks) fprintf(stderr, ", ranks %u", answer->ranks);
    fputc('\n', stderr);
    for (unsigned rank = 0; rank < answer->ranks; rank++) {
        const gs_share *share = &result->shares[rank];
        fprintf(stderr, "  rank %u: states %" PRIu64 " (%.1f%%), peak memory %s, sent %s\n", rank,
                share->states,
                result->states ? 100 * (double)share->states / (double)result->states : 0,
                gs_show_size(share->peak_memory).text, gs_show_size(share->bytes_sent).text);
    }
}

const char *gs_limit_name(gs_stop stop) {
    return stop == GS_STOPPED_BY_MEMORY ? "memory" : stop == GS_STOPPED_BY_TIME ? "time" : "depth";
}

static void advise_on_memory(const gs_answer *answer, const gs_question *question) {
    fputs("try a larger --memory-limit", stderr);
    if (answer->ranks) fputs(", or more ranks", stderr);
    if (strcmp(answer->result.backend, gs_bitset_backend.name) == 0)
        fputs(", or --backend hash", stderr);
    if (answer->sought_softlock || question->route || (question->draw && !question->explore))
        fputs(", or the bare answer, since routes and soft-locks keep every state", stderr);
}

void gs_explain_limit(const gs_answer *answer, const gs_question *question) {
    const gs_result *result = &answer->result;
    print_name(stderr, answer->name);
    fprintf(stderr, "the %s limit of ", gs_limit_name(result->stop));
    if (result->stop == GS_STOPPED_BY_MEMORY)
        fputs(gs_show_size(answer->memory_limit).text, stderr);
    else if (result->stop == GS_STOPPED_BY_TIME) fprintf(stderr, "%g s", answer->time_limit);
    else fprintf(stderr, "%" PRIu64, question->max_depth);
    fprintf(stderr, " stopped the search at depth %" PRIu64 ", after %" PRIu64 " state%s; ",
            result->depth, result->states, gs_plural(result->states));
    if (result->stop == GS_STOPPED_BY_MEMORY) advise_on_memory(answer, question);
    else if (result->stop == GS_STOPPED_BY_TIME) fputs("try a longer --time-limit", stderr);
    else if (question->max_depth < GS_MAX_DEPTH) fputs("try a larger --max-depth", stderr);
    else fputs("no cost may be larger", stderr);
    fputc('\n', stderr);
}

void gs_explain_failure(const gs_answer *answer) {
    const gs_way *way = &answer->softlock;
    print_name(stderr, answer->name);
    if (answer->result.verdict == GS_NO_SOLUTION) fputs("not solvable", stderr);
    else {
        fprintf(stderr, "a soft-lock after %" PRIu64 " move%s", way->cost, gs_plural(way->cost));
        if (way->moves.size && way->moves.size <= LONGEST_ASIDE)
            fprintf(stderr, ": %s", (const char *)way->moves.data);
    }
    fputc('\n', stderr);
}
