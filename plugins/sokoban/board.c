#include "board.h"

static bool number_squares(gs_host *host, sk_board *board, const sk_level *level) {
    const gs_grid *grid = &level->grid;
    sk_square *square_of = gs_alloc(host, grid->cells, sizeof *square_of);
    board->square_count = (uint32_t)level->floor_count + 1;
    board->cell = gs_alloc(host, board->square_count, sizeof *board->cell);
    board->neighbour = gs_alloc(host, board->square_count, sizeof *board->neighbour);
    if (!square_of || !board->cell || !board->neighbour) return false;
    sk_square last = SK_NO_SQUARE;
    for (uint32_t cell = 0; cell < grid->cells; cell++)
        if (level->zones[cell] == SK_ZONE_PLAY) {
            square_of[cell] = ++last;
            board->cell[last] = cell;
        }
    for (sk_square square = 1; square <= last; square++)
        for (int direction = 0; direction < 4; direction++)
            board->neighbour[square][direction] =
                square_of[gs_grid_step(grid, board->cell[square], direction)];
    board->player = square_of[level->player];
    gs_free(host, square_of);
    return true;
}

static bool list_pieces(gs_host *host, sk_board *board, const sk_level *level) {
    board->boxes = gs_alloc(host, board->square_count, sizeof *board->boxes);
    board->goals = gs_alloc(host, board->square_count, sizeof *board->goals);
    board->is_goal = gs_alloc(host, board->square_count, sizeof *board->is_goal);
    if (!board->boxes || !board->goals || !board->is_goal) return false;
    for (sk_square square = 1; square < board->square_count; square++) {
        char tile = level->grid.tiles[board->cell[square]];
        board->is_goal[square] = sk_tile_has_goal(tile);
        if (board->is_goal[square]) board->goals[board->goal_count++] = square;
        if (sk_tile_has_box(tile)) board->boxes[board->box_count++] = square;
    }
    return true;
}

/* Computes pushes_to_goal by a backward breadth-first search that pulls a lone box away from the
 * goals. It assumes that the player can reach any side of the box. */
static bool find_push_distances(gs_host *host, sk_board *board) {
    sk_square *queue = gs_alloc(host, board->square_count, sizeof *queue);
    uint32_t *pushes = gs_alloc(host, board->square_count, sizeof *pushes);
    if (!queue || !pushes) return false;
    size_t count = 0;
    for (sk_square square = 0; square < board->square_count; square++) {
        pushes[square] = board->is_goal[square] ? 0 : SK_INFINITY;
        if (board->is_goal[square]) queue[count++] = square;
    }
    for (size_t i = 0; i < count; i++)
        for (int direction = 0; direction < 4; direction++) {
            sk_square from = board->neighbour[queue[i]][direction];
            sk_square behind = board->neighbour[from][direction];
            if (behind == SK_NO_SQUARE || pushes[from] != SK_INFINITY) continue;
            pushes[from] = pushes[queue[i]] + 1;
            queue[count++] = from;
        }
    board->pushes_to_goal = pushes;
    gs_free(host, queue);
    return true;
}

static bool find_reach(gs_host *host, sk_board *board) {
    sk_square *queue = gs_alloc(host, board->square_count, sizeof *queue);
    bool *is_reached = board->is_within_reach =
        gs_alloc(host, board->square_count, sizeof *is_reached);
    if (!queue || !is_reached) return false;
    size_t count = 0;
    for (; count < board->box_count; count++) is_reached[queue[count] = board->boxes[count]] = true;
    for (size_t i = 0; i < count; i++)
        for (int direction = 0; direction < 4; direction++) {
            sk_square to = board->neighbour[queue[i]][direction];
            if (board->neighbour[queue[i]][direction ^ 1] == SK_NO_SQUARE ||
                sk_board_is_dead(board, to) || is_reached[to])
                continue;
            is_reached[queue[count++] = to] = true;
        }
    gs_free(host, queue);
    return true;
}

bool sk_board_build(gs_host *host, sk_board *board, const sk_level *level) {
    return number_squares(host, board, level) && list_pieces(host, board, level) &&
           find_push_distances(host, board) && find_reach(host, board);
}
