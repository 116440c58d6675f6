#include "position.h"

size_t sk_position_size(const sk_board *board) {
    return board->box_count * sizeof(sk_square) +
           board->square_count * (sizeof(uint32_t) + sizeof(sk_square) + sizeof(uint8_t));
}

sk_position sk_unpack_position(const sk_board *board, const sk_packing *packing,
                               const gs_word *state, void *scratch) {
    sk_position position = {.board = board, .boxes = scratch};
    position.distance = position.boxes + board->box_count;
    position.queue = position.distance + board->square_count;
    position.content = (uint8_t *)(position.queue + board->square_count);
    sk_unpack_boxes(packing, state, position.boxes);
    memset(position.content, SK_SQUARE_FREE, board->square_count);
    position.content[SK_NO_SQUARE] = SK_SQUARE_FROZEN;
    for (size_t box = 0; box < board->box_count; box++)
        position.content[position.boxes[box]] = SK_SQUARE_BOX;
    return position;
}

void sk_find_distances(sk_position *position, sk_square from, sk_square until) {
    const sk_board *board = position->board;
    const uint8_t *content = position->content;
    uint32_t *distance = position->distance;
    sk_square *queue = position->queue;
    size_t count = 0;
    memset(distance, 0xFF, board->square_count * sizeof *distance); /* SK_FAR */
    distance[from] = 0;
    queue[count++] = from;
    for (size_t i = 0; i < count && queue[i] != until; i++) {
        sk_square square = queue[i];
        uint32_t onward = distance[square] + 1;
        GS_EACH_DIRECTION(direction) {
            sk_square next = board->neighbour[square][direction];
            /* Without a branch, which could not be predicted. */
            bool is_new = (content[next] == SK_SQUARE_FREE) & (distance[next] == SK_INFINITY);
            distance[next] &= onward | ((uint32_t)is_new - 1);
            queue[count] = next;
            count += is_new;
        }
    }
}

/* Whether a box could be pushed onto a live square once all that is not stuck is out of the way. */
static bool is_pushable(const sk_position *position, sk_square box) {
    for (int axis = GS_UP; axis <= GS_LEFT; axis += 2) {
        sk_square one = position->board->neighbour[box][axis];
        sk_square other = position->board->neighbour[box][axis ^ 1];
        if (position->content[one] == SK_SQUARE_FROZEN ||
            position->content[other] == SK_SQUARE_FROZEN)
            continue;
        if (!sk_board_is_dead(position->board, one) || !sk_board_is_dead(position->board, other))
            return true;
    }
    return false;
}

/* Takes a box, and all that are joined to it, for stuck. Lists them, and returns how many. */
static size_t freeze_cluster(sk_position *position, sk_square box, sk_square *cluster) {
    size_t count = 0;
    cluster[count++] = box;
    position->content[box] = SK_SQUARE_FROZEN;
    for (size_t i = 0; i < count; i++) GS_EACH_DIRECTION(direction) {
            sk_square next = position->board->neighbour[cluster[i]][direction];
            if (position->content[next] != SK_SQUARE_BOX) continue;
            position->content[next] = SK_SQUARE_FROZEN;
            cluster[count++] = next;
        }
    return count;
}

/* Frees the boxes that have a way out, until those that are left hold each other in place. Keeps
 * them in the list, and returns how many. */
static size_t unfreeze_pushable(sk_position *position, sk_square *cluster, size_t count) {
    for (size_t before = 0; count != before;) {
        before = count;
        count = 0;
        for (size_t i = 0; i < before; i++)
            if (is_pushable(position, cluster[i])) position->content[cluster[i]] = SK_SQUARE_BOX;
            else cluster[count++] = cluster[i];
    }
    return count;
}

bool sk_is_freeze_deadlock(sk_position *position, sk_square box, int direction) {
    sk_square to = position->board->neighbour[box][direction];
    /* The usual case: with both ends free, it is no more stuck than it was. */
    if (position->content[position->board->neighbour[to][direction]] == SK_SQUARE_FREE)
        return false;
    sk_square *cluster = position->queue;
    bool is_deadlock = false;
    position->content[box] = SK_SQUARE_FREE;
    size_t frozen = unfreeze_pushable(position, cluster, freeze_cluster(position, to, cluster));
    for (size_t i = 0; i < frozen; i++) {
        is_deadlock |= !position->board->is_goal[cluster[i]];
        position->content[cluster[i]] = SK_SQUARE_BOX;
    }
    position->content[to] = SK_SQUARE_FREE;
    position->content[box] = SK_SQUARE_BOX;
    return is_deadlock;
}
