#include "scene.h"

size_t gs_scene_size(const gs_board *board) {
    return board->box_count * sizeof(gs_square) +
           board->square_count * (sizeof(uint32_t) + sizeof(gs_square) + sizeof(uint8_t));
}

gs_scene gs_scene_of(const gs_board *board, const gs_packing *packing, const gs_word *state,
                     void *scratch) {
    gs_scene scene = {.board = board, .boxes = scratch};
    scene.steps = scene.boxes + board->box_count;
    scene.queue = scene.steps + board->square_count;
    scene.content = (uint8_t *)(scene.queue + board->square_count);
    gs_unpack_boxes(packing, state, scene.boxes);
    memset(scene.content, GS_SQUARE_FREE, board->square_count);
    scene.content[GS_NO_SQUARE] = GS_SQUARE_STUCK;
    for (size_t box = 0; box < board->box_count; box++)
        scene.content[scene.boxes[box]] = GS_SQUARE_BOX;
    return scene;
}

void gs_scene_walk(gs_scene *scene, gs_square from, gs_square until) {
    const gs_board *board = scene->board;
    uint32_t *steps = scene->steps;
    gs_square *queue = scene->queue;
    size_t count = 0;
    memset(steps, 0xFF, board->square_count * sizeof *steps); /* GS_FAR */
    steps[from] = 0;
    queue[count++] = from;
    for (size_t i = 0; i < count && queue[i] != until; i++) {
        gs_square square = queue[i];
        GS_EACH_DIRECTION(direction) {
            gs_square next = board->neighbour[square][direction];
            if (scene->content[next] != GS_SQUARE_FREE || steps[next] != GS_FAR) continue;
            steps[next] = steps[square] + 1;
            queue[count++] = next;
        }
    }
}

/* Whether a box could be pushed onto a live square once all that is not stuck is out of the way. */
static bool has_way_out(const gs_scene *scene, gs_square box) {
    for (int axis = GS_UP; axis <= GS_LEFT; axis += 2) {
        gs_square one = scene->board->neighbour[box][axis];
        gs_square other = scene->board->neighbour[box][axis ^ 1];
        if (scene->content[one] == GS_SQUARE_STUCK || scene->content[other] == GS_SQUARE_STUCK)
            continue;
        if (!gs_board_is_dead(scene->board, one) || !gs_board_is_dead(scene->board, other))
            return true;
    }
    return false;
}

/* Takes a box, and all that are joined to it, for stuck. Lists them, and returns how many. */
static size_t gather_cluster(gs_scene *scene, gs_square box, gs_square *cluster) {
    size_t count = 0;
    cluster[count++] = box;
    scene->content[box] = GS_SQUARE_STUCK;
    for (size_t i = 0; i < count; i++) GS_EACH_DIRECTION(direction) {
            gs_square next = scene->board->neighbour[cluster[i]][direction];
            if (scene->content[next] != GS_SQUARE_BOX) continue;
            scene->content[next] = GS_SQUARE_STUCK;
            cluster[count++] = next;
        }
    return count;
}

/* Frees the boxes that have a way out, until those that are left hold each other in place. Keeps
 * them in the list, and returns how many. */
static size_t thaw(gs_scene *scene, gs_square *cluster, size_t count) {
    for (size_t before = 0; count != before;) {
        before = count;
        count = 0;
        for (size_t i = 0; i < before; i++)
            if (has_way_out(scene, cluster[i])) scene->content[cluster[i]] = GS_SQUARE_BOX;
            else cluster[count++] = cluster[i];
    }
    return count;
}

bool gs_scene_would_freeze(gs_scene *scene, gs_square box, int direction) {
    gs_square to = scene->board->neighbour[box][direction];
    /* The usual case: with both ends free, it is no more stuck than it was. */
    if (scene->content[scene->board->neighbour[to][direction]] == GS_SQUARE_FREE) return false;
    gs_square *cluster = scene->queue;
    bool is_lost = false;
    scene->content[box] = GS_SQUARE_FREE;
    size_t frozen = thaw(scene, cluster, gather_cluster(scene, to, cluster));
    for (size_t i = 0; i < frozen; i++) {
        is_lost |= !scene->board->is_goal[cluster[i]];
        scene->content[cluster[i]] = GS_SQUARE_BOX;
    }
    scene->content[to] = GS_SQUARE_FREE;
    scene->content[box] = GS_SQUARE_BOX;
    return is_lost;
}
