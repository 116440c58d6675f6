/* The engine. It answers one question about one model, prints nothing, and keeps no global state.
 *
 * States are visited a layer at a time. A layer is a set that does not depend on the back end or on
 * the number of threads or ranks, and wherever a state must be picked from one, it is the smallest.
 * So answers, counts and routes are the same however the search is run. */
#ifndef GS_SEARCH_DRIVER_H
#define GS_SEARCH_DRIVER_H

#include "base/buffer.h"
#include "parallel/cluster.h"
#include "visited/visited.h"

enum { GS_MAX_THREADS = 1024 };

/* The deepest that any search goes, so that every answer fits a signed 64-bit number. */
#define GS_MAX_DEPTH ((uint64_t)INT64_MAX)

/* Why a search stopped early. Where ranks differ, the later one wins. */
typedef enum {
    GS_NOT_STOPPED,
    GS_STOPPED_BY_PEER, /* only until the ranks have compared notes */
    GS_STOPPED_BY_STATES,
    GS_STOPPED_BY_DEPTH,
    GS_STOPPED_BY_TIME,
    GS_STOPPED_BY_MEMORY,
    GS_STOPPED_BY_ERROR,
} gs_stop;

/* Hooks, each optional, called on the thread that called gs_search. */
typedef struct gs_observer gs_observer;
struct gs_observer {
    /* A depth is finished. Returns GS_NOT_STOPPED to go on. */
    gs_stop (*layer)(gs_observer *observer, uint64_t depth, uint64_t count);
    /* Some of the states visited by this process. They may be shown more than once. */
    void (*states)(gs_observer *observer, const gs_word *states, size_t count);
    /* Called often. */
    void (*progress)(gs_observer *observer, uint64_t depth, uint64_t states, double now);
};

/* All zeros but for max_depth is the plain question, with the defaults. */
typedef struct {
    bool explore;      /* ignore goals */
    bool route;        /* find a shortest route too */
    bool softlocks;    /* find a shortest way into a state from which no goal can be reached */
    bool keep_visited; /* no frontier search */
    const gs_backend *backend; /* NULL: choose */
    unsigned threads;          /* 0: the usable cores */
    uint64_t threads_from;     /* the layer size worth sharing; 0: choose */
    uint64_t max_depth;        /* at most GS_MAX_DEPTH */
    uint64_t max_states;       /* stop somewhere past so many; 0: never */
    double deadline;           /* by gs_now; 0: none */
    gs_stop stopped;           /* a limit that was met before the search began */
    gs_cluster *cluster;
    gs_observer *observer;
} gs_query;

/* States from a start onwards. Each is followed by a word: the total cost of reaching it. A case
 * declared unsolvable has a soft-lock of cost 0 without any. */
typedef struct {
    bool found;
    uint64_t cost;
    gs_buffer records;
} gs_path;

/* The last state of a path that has any. */
static inline const gs_word *gs_path_end(const gs_path *path, size_t words) {
    return (const gs_word *)path->records.data + GS_COUNT(path->records, gs_word) - words - 1;
}

typedef enum { GS_SOLVED, GS_NO_SOLUTION, GS_COUNTED, GS_EXPLORED, GS_STOPPED } gs_verdict;

/* One rank's part in a search. */
typedef struct {
    uint64_t states, peak_memory, bytes_sent;
} gs_share;

typedef struct {
    gs_verdict verdict;
    gs_stop stop;    /* for GS_STOPPED */
    uint64_t answer; /* a cost or a count */
    gs_path route, softlock;

    uint64_t states, transitions, depth;
    const char *backend;
    unsigned threads;
    const gs_share *shares; /* one for each rank of a cluster, until its next gather */
} gs_result;

/* False on an error, such as a broken contract; a limit is a result. Free the result either way. */
bool gs_search(const gs_model *model, const gs_query *query, gs_budget *budget, gs_result *result,
               gs_error *error);
void gs_result_free(gs_result *result);

#endif
