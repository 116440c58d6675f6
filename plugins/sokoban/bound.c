#include "bound.h"

enum { MAX_MATCHED = 128, MAX_TABLE_ENTRIES = 1 << 24 };

/* The Hungarian method. Every box has a price and so has every goal; together they never exceed the
 * pushes between the two, and equal them for a matched pair. Successive states differ in few boxes,
 * so only those are matched anew. */
typedef struct {
    gs_square box; /* the one matched with this goal, or GS_NO_SQUARE */
    int64_t price, box_price;
} pairing;

bool gs_bound_prepare(gs_host *host, gs_bound *bound, const gs_board *board) {
    size_t entries = (size_t)board->goal_count * board->square_count;
    if (!entries || entries > MAX_TABLE_ENTRIES || board->goal_count > MAX_MATCHED) return true;
    gs_square *queue = gs_alloc(host, board->square_count, sizeof *queue);
    bound->pushes = gs_alloc(host, entries, sizeof *bound->pushes);
    if (!queue || !bound->pushes) return false;
    for (size_t goal = 0; goal < board->goal_count; goal++) {
        if (gs_stopped(host)) return false;
        gs_board_count_pushes(board, &board->goals[goal], 1,
                              bound->pushes + goal * board->square_count, queue);
    }
    return true;
}

size_t gs_bound_size(const gs_bound *bound, const gs_board *board) {
    return bound->pushes ? board->goal_count * sizeof(pairing) : 0;
}

static uint32_t pushes_between(const gs_bound *bound, const gs_board *board, gs_square box,
                               size_t goal) {
    return bound->pushes[goal * board->square_count + box];
}

/* Matches one more box, along the cheapest chain of boxes that give up their goal for another. If
 * there is no such chain it changes nothing, and returns false. */
static bool match_box(const gs_bound *bound, const gs_board *board, pairing *pairs, gs_square box) {
    enum { NEWCOMER = MAX_MATCHED };
    const size_t goals = board->goal_count;
    int64_t chain_cost[MAX_MATCHED];
    uint8_t taken_from[MAX_MATCHED], order[MAX_MATCHED]; /* `order` has the settled goals first */
    for (size_t goal = 0; goal < goals; goal++) {
        chain_cost[goal] = INT64_MAX;
        order[goal] = (uint8_t)goal;
    }

    size_t settled = 0;
    uint8_t last = NEWCOMER;
    int64_t cost = 0;
    for (gs_square mover = box; mover != GS_NO_SQUARE; mover = pairs[last].box) {
        int64_t base = last == NEWCOMER ? 0 : cost - pairs[last].box_price;
        size_t best = settled;
        cost = INT64_MAX;
        for (size_t i = settled; i < goals; i++) {
            uint8_t goal = order[i];
            uint32_t pushes = pushes_between(bound, board, mover, goal);
            int64_t offer = base + pushes - pairs[goal].price;
            if (pushes != GS_FAR && offer < chain_cost[goal]) {
                chain_cost[goal] = offer;
                taken_from[goal] = last;
            }
            if (chain_cost[goal] < cost) {
                cost = chain_cost[goal];
                best = i;
            }
        }
        if (cost == INT64_MAX) return false;
        last = order[best];
        order[best] = order[settled];
        order[settled++] = last;
    }

    for (size_t i = 0; i < settled; i++) {
        pairs[order[i]].price -= cost - chain_cost[order[i]];
        pairs[order[i]].box_price += cost - chain_cost[order[i]];
    }
    for (; taken_from[last] != NEWCOMER; last = taken_from[last]) {
        pairs[last].box = pairs[taken_from[last]].box;
        pairs[last].box_price = pairs[taken_from[last]].box_price;
    }
    pairs[last].box = box;
    pairs[last].box_price = cost;
    return true;
}

/* The place of a square among boxes that are in order, or `count` if it is not there. */
static size_t find_box(const gs_square *boxes, size_t count, gs_square square) {
    size_t box = 0;
    for (size_t span = count; span > 1; span -= span / 2)
        box += boxes[box + span / 2] <= square ? span / 2 : 0;
    return boxes[box] == square ? box : count;
}

static uint64_t pushes_to_own_goals(const gs_bound *bound, const gs_board *board,
                                    const gs_square *boxes, pairing *pairs) {
    const size_t count = board->box_count;
    bool is_matched[MAX_MATCHED] = {false};
    for (size_t goal = 0; goal < count; goal++) {
        size_t box = find_box(boxes, count, pairs[goal].box);
        if (box < count) is_matched[box] = true;
        else pairs[goal].box = GS_NO_SQUARE;
    }
    for (size_t box = 0; box < count; box++)
        if (!is_matched[box] && !match_box(bound, board, pairs, boxes[box])) return GS_UNREACHABLE;
    uint64_t total = 0;
    for (size_t goal = 0; goal < count; goal++)
        total += pushes_between(bound, board, pairs[goal].box, goal);
    return total;
}

static uint64_t pushes_to_nearest_goals(const gs_board *board, const gs_square *boxes) {
    uint64_t total = 0;
    for (size_t box = 0; box < board->box_count; box++) {
        if (gs_board_is_dead(board, boxes[box])) return GS_UNREACHABLE;
        total += board->pushes_to_goal[boxes[box]];
    }
    return total;
}

uint64_t gs_bound_of(const gs_bound *bound, const gs_board *board, const gs_square *boxes,
                     void *scratch) {
    return bound->pushes ? pushes_to_own_goals(bound, board, boxes, scratch)
                         : pushes_to_nearest_goals(board, boxes);
}
