#include "prerequisites.h"

static const kd_set everything = {{UINT64_MAX, UINT64_MAX}};

/* Returns whether that changed the set. */
static bool narrow(kd_set *set, kd_set to) {
    kd_set before = *set;
    *set = kd_intersection(before, to);
    return set->words[0] != before.words[0] || set->words[1] != before.words[1];
}

/* Returns the flags that are set once a player stands on a node. */
static kd_set after_entering(const kd_game *game, const kd_prerequisites *found, size_t node) {
    kd_tile tile = game->nodes[node].tile;
    kd_set flags = found->of_node[node];
    if (tile.flag >= KD_CHARACTERS) return flags;
    if (kd_sets_flag(tile.form)) kd_set_add(&flags, tile.flag);
    return tile.form == KD_NEEDS ? kd_union(flags, found->of_flag[tile.flag]) : flags;
}

static bool narrow_all(const kd_game *game, kd_prerequisites *found) {
    bool has_changed = false;
    for (size_t index = 0; index < game->node_count; index++) {
        const kd_node *node = &game->nodes[index];
        kd_set flags = after_entering(game, found, index);
        if (kd_sets_flag(node->tile.form) && node->tile.flag < KD_CHARACTERS)
            has_changed |= narrow(&found->of_flag[node->tile.flag], flags);
        for (uint32_t i = 0; i < node->edge_count; i++)
            has_changed |= narrow(&found->of_node[node->edges[i].to], flags);
    }
    return has_changed;
}

static kd_set prerequisites_of_goal(const kd_game *game, const kd_prerequisites *found) {
    kd_set flags = game->goal.has_symbols ? everything : (kd_set){0};
    for (size_t node = 0; node < game->node_count; node++)
        if (game->nodes[node].tile.form == KD_ENDS) narrow(&flags, found->of_node[node]);
    for (size_t flag = 0; game->goal.words && flag < game->flag_count && flag < KD_CHARACTERS;
         flag++)
        if (gs_bit(game->goal.flags, flag)) flags = kd_union(flags, found->of_flag[flag]);
    return flags;
}

void kd_find_prerequisites(const kd_game *game, kd_prerequisites *found) {
    for (size_t node = 0; node < game->node_count; node++)
        found->of_node[node] = node < game->level.start_count ? (kd_set){0} : everything;
    for (size_t flag = 0; flag < KD_CHARACTERS; flag++) found->of_flag[flag] = everything;
    /* A flag that is set from the start, or that a switch flips, tells nothing. */
    KD_EACH(counter, game->live_counters)
    if (game->counters[counter].start && game->counters[counter].first < KD_CHARACTERS)
        found->of_flag[game->counters[counter].first] = (kd_set){0};
    KD_EACH(symbol, game->level.present)
    if (game->form[symbol] == KD_FLIPS && game->flag[symbol] < KD_CHARACTERS)
        found->of_flag[game->flag[symbol]] = (kd_set){0};
    while (narrow_all(game, found)) continue;
    found->of_goal = prerequisites_of_goal(game, found);
}
