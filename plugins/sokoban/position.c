#include "position.h"

size_t sk_position_size(const sk_board *board) {
    return (size_t)board->box_count * sizeof(sk_square) +
           board->square_count * (sizeof(uint32_t) + sizeof(sk_square) + 2 * sizeof(uint8_t));
}

sk_position sk_unpack_position(const sk_board *board, const sk_packing *packing,
                               const gs_word *state, void *scratch) {
    sk_position position = {.board = board, .boxes = scratch};
    position.distance = position.boxes + board->box_count;
    position.queue = position.distance + board->square_count;
    position.content = (uint8_t *)(position.queue + board->square_count);
    position.taken = position.content + board->square_count;
    sk_unpack_boxes(packing, state, position.boxes);
    memset(position.content, SK_SQUARE_FREE, board->square_count);
    position.content[SK_NO_SQUARE] = SK_SQUARE_FROZEN;
    for (size_t box = 0; box < board->box_count; box++)
        position.content[position.boxes[box]] = SK_SQUARE_BOX;
    return position;
}

/* The loop avoids branches, which would be unpredictable. */
size_t sk_find_distances(sk_position *position, sk_square from, sk_square until) {
    const sk_board *board = position->board;
    sk_square(*neighbour)[4] = board->neighbour;
    sk_square *queue = position->queue;
    uint8_t *taken = memcpy(position->taken, position->content, board->square_count);
    uint32_t *distance = position->distance, steps = 0;
    memset(distance, 0xFF, board->square_count * sizeof *distance); /* SK_INFINITY */
    taken[queue[0] = from] = SK_SQUARE_FROZEN;
    size_t reached = 0;
    for (size_t count = 1, layer_end = 1; reached < count;) {
        steps += reached == layer_end;
        layer_end = reached == layer_end ? count : layer_end;
        sk_square square = queue[reached++];
        distance[square] = steps;
        if (square == until) break;
        GS_EACH_DIRECTION(direction) {
            sk_square next = queue[count] = neighbour[square][direction];
            count += taken[next] == SK_SQUARE_FREE;
            taken[next] = SK_SQUARE_FROZEN;
        }
    }
    return reached;
}
