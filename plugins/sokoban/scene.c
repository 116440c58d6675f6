#include "scene.h"

size_t sk_scene_size(const sk_board *board) {
    return board->box_count * sizeof(sk_square) +
           board->square_count * (sizeof(uint32_t) + sizeof(sk_square) + sizeof(uint8_t));
}

sk_scene sk_scene_of(const sk_board *board, const sk_packing *packing, const gs_word *state,
                     void *scratch) {
    sk_scene scene = {.board = board, .boxes = scratch};
    scene.steps = scene.boxes + board->box_count;
    scene.queue = scene.steps + board->square_count;
    scene.content = (uint8_t *)(scene.queue + board->square_count);
    sk_unpack_boxes(packing, state, scene.boxes);
    memset(scene.content, SK_SQUARE_FREE, board->square_count);
    scene.content[SK_NO_SQUARE] = SK_SQUARE_STUCK;
    for (size_t box = 0; box < board->box_count; box++)
        scene.content[scene.boxes[box]] = SK_SQUARE_BOX;
    return scene;
}

void sk_scene_walk(sk_scene *scene, sk_square from, sk_square until) {
    const sk_board *board = scene->board;
    const uint8_t *content = scene->content;
    uint32_t *steps = scene->steps;
    sk_square *queue = scene->queue;
    size_t count = 0;
    memset(steps, 0xFF, board->square_count * sizeof *steps); /* SK_FAR */
    steps[from] = 0;
    queue[count++] = from;
    for (size_t i = 0; i < count && queue[i] != until; i++) {
        sk_square square = queue[i];
        uint32_t onward = steps[square] + 1;
        GS_EACH_DIRECTION(direction) {
            sk_square next = board->neighbour[square][direction];
            /* Without a branch, which could not be predicted. */
            bool is_new = (content[next] == SK_SQUARE_FREE) & (steps[next] == SK_FAR);
            steps[next] &= onward | ((uint32_t)is_new - 1);
            queue[count] = next;
            count += is_new;
        }
    }
}

/* Whether a box could be pushed onto a live square once all that is not stuck is out of the way. */
static bool has_way_out(const sk_scene *scene, sk_square box) {
    for (int axis = GS_UP; axis <= GS_LEFT; axis += 2) {
        sk_square one = scene->board->neighbour[box][axis];
        sk_square other = scene->board->neighbour[box][axis ^ 1];
        if (scene->content[one] == SK_SQUARE_STUCK || scene->content[other] == SK_SQUARE_STUCK)
            continue;
        if (!sk_board_is_dead(scene->board, one) || !sk_board_is_dead(scene->board, other))
            return true;
    }
    return false;
}

/* Takes a box, and all that are joined to it, for stuck. Lists them, and returns how many. */
static size_t gather_cluster(sk_scene *scene, sk_square box, sk_square *cluster) {
    size_t count = 0;
    cluster[count++] = box;
    scene->content[box] = SK_SQUARE_STUCK;
    for (size_t i = 0; i < count; i++) GS_EACH_DIRECTION(direction) {
            sk_square next = scene->board->neighbour[cluster[i]][direction];
            if (scene->content[next] != SK_SQUARE_BOX) continue;
            scene->content[next] = SK_SQUARE_STUCK;
            cluster[count++] = next;
        }
    return count;
}

/* Frees the boxes that have a way out, until those that are left hold each other in place. Keeps
 * them in the list, and returns how many. */
static size_t thaw(sk_scene *scene, sk_square *cluster, size_t count) {
    for (size_t before = 0; count != before;) {
        before = count;
        count = 0;
        for (size_t i = 0; i < before; i++)
            if (has_way_out(scene, cluster[i])) scene->content[cluster[i]] = SK_SQUARE_BOX;
            else cluster[count++] = cluster[i];
    }
    return count;
}

bool sk_scene_would_freeze(sk_scene *scene, sk_square box, int direction) {
    sk_square to = scene->board->neighbour[box][direction];
    /* The usual case: with both ends free, it is no more stuck than it was. */
    if (scene->content[scene->board->neighbour[to][direction]] == SK_SQUARE_FREE) return false;
    sk_square *cluster = scene->queue;
    bool is_lost = false;
    scene->content[box] = SK_SQUARE_FREE;
    size_t frozen = thaw(scene, cluster, gather_cluster(scene, to, cluster));
    for (size_t i = 0; i < frozen; i++) {
        is_lost |= !scene->board->is_goal[cluster[i]];
        scene->content[cluster[i]] = SK_SQUARE_BOX;
    }
    scene->content[to] = SK_SQUARE_FREE;
    scene->content[box] = SK_SQUARE_BOX;
    return is_lost;
}
