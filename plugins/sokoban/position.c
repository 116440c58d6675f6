#include "position.h"

size_t sk_position_size(const sk_board *board) {
    /* The queue also has room for the four squares beside each box. */
    return 5 * (size_t)board->box_count * sizeof(sk_square) +
           board->square_count * (sizeof(uint32_t) + sizeof(sk_square) + sizeof(uint8_t));
}

sk_position sk_unpack_position(const sk_board *board, const sk_packing *packing,
                               const gs_word *state, void *scratch) {
    sk_position position = {.board = board, .boxes = scratch};
    position.distance = position.boxes + board->box_count;
    position.queue = position.distance + board->square_count;
    position.content =
        (uint8_t *)(position.queue + board->square_count + 4 * (size_t)board->box_count);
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
    memset(distance, 0xFF, board->square_count * sizeof *distance); /* SK_INFINITY */
    distance[from] = 0;
    queue[count++] = from;
    for (size_t i = 0; i < count && queue[i] != until; i++) {
        sk_square square = queue[i];
        uint32_t onward = distance[square] + 1;
        GS_EACH_DIRECTION(direction) {
            sk_square next = board->neighbour[square][direction];
            /* This avoids a branch, which would be unpredictable. */
            bool is_new = (content[next] == SK_SQUARE_FREE) & (distance[next] == SK_INFINITY);
            distance[next] &= onward | ((uint32_t)is_new - 1);
            queue[count] = next;
            count += is_new;
        }
    }
}
