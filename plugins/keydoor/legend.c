#include "legend.h"

enum { GOAL = KD_ROLES, STARTS, SMALL_DOORS, HEADER };

/* No row can contain a newline, so the border is a wall whatever the legend says. */
#define BORDER '\n'

#define LIST(key, characters, help)                                                                \
    { "legend." key, GS_OPTION_TEXT, NULL, characters, help }

const gs_option kd_options[KD_OPTIONS] = {
    LIST("wall", "#",
         "Each [legend] value lists characters; x-y is a range. The defaults hold only\n"
         "while no [legend] key is set: after that, a key that is not set is empty."),
    LIST("floor", ".", "Free to walk on."),
    LIST("start", "@", "Floor on which a player begins."),
    LIST("exit", ">", "Floor that meets the goal `exit`."),
    LIST("keys", "a-f", "Picked up on entry, and kept."),
    LIST("doors", "A-F", "The nth key opens every nth door."),
    LIST("small-keys", "k", "Picked up on entry, once for each tile."),
    LIST("small-doors", "K", "Entering a shut nth door spends an nth small key; it stays open."),
    LIST("items", "$", "Picked up on entry."),
    LIST("one-way-up", "^", "Entered only by a move up."),
    LIST("one-way-down", "v", "Entered only by a move down."),
    LIST("one-way-left", "(", "Entered only by a move left."),
    LIST("one-way-right", ")", "Entered only by a move right."),
    LIST("teleports", "1-9", "Floor from which one move jumps to another with the same character."),
    LIST("switches", "!", "Each entry swaps all open and shut tiles."),
    LIST("switch-open", "_", "Open at first."),
    LIST("switch-shut", "=", "Shut at first: it can be left, but not entered."),
    {"rules.goal", GS_OPTION_CHOICES, "exit keys items", NULL,
     "What must all hold. By default exit, and items too if the legend has them."},
    {"rules.starts", GS_OPTION_CHOICE, "one any all split", "one",
     "One start; the best of any; a player on each; or a lone start split in four."},
    {"rules.small-doors", GS_OPTION_CHOICE, "single joined", "single",
     "Whether small doors of one character, side by side, are one door."},
    {"rules.header", GS_OPTION_CHOICE, "none size", "none",
     "Whether each level begins with a line ROWS COLUMNS."},
};

static const char *name_of(size_t option) { return kd_options[option].name; }

static const gs_value *value_of(gs_host *host, size_t option) {
    return gs_option_value(host, name_of(option));
}

static bool assign(gs_host *host, kd_legend *legend, kd_role role, char tile, size_t offset) {
    if (strchr(legend->tiles, tile))
        return gs_fail_option(
            host, name_of(role), offset,
            "'%c' is already in %s; expected each character once (a list has no separators, its "
            "quotes are double, and its comment starts with ' ;')",
            tile, name_of(legend->role[(int)tile]));
    legend->role[(int)tile] = (uint8_t)role;
    legend->tiles[strlen(legend->tiles)] = tile;
    legend->lists[role][strlen(legend->lists[role])] = tile;
    return true;
}

static bool read_list(gs_host *host, kd_legend *legend, kd_role role, const char *text) {
    for (size_t at = 0; text[at]; at++)
        if (text[at] < ' ' || text[at] > '~')
            return gs_fail_option(host, name_of(role), at, "expected printable ASCII characters");
    /* In "a b c" the spaces were meant as separators, and would make every blank a key. */
    const char *space = *text ? strchr(text + 1, ' ') : NULL;
    if (role > KD_FLOOR && space && space[1])
        return gs_fail_option(
            host, name_of(role), (size_t)(space - text),
            "a list has no separators; to make space such a tile, put it first or last");
    for (size_t at = 0; text[at]; at++) {
        size_t first = at;
        if (text[at + 1] == '-' && text[at + 2]) at += 2;
        else if (text[at] == '-' && at > 0 && text[at + 1])
            return gs_fail_option(host, name_of(role), at,
                                  "this '-' is in no range; for itself, put it first or last");
        if (text[first] > text[at])
            return gs_fail_option(host, name_of(role), first,
                                  "the range %.3s runs backwards; expected an ascending one",
                                  text + first);
        for (char tile = text[first]; tile <= text[at]; tile++)
            if (!assign(host, legend, role, tile, first)) return false;
    }
    return true;
}

static bool pair_up(gs_host *host, kd_legend *legend, kd_role key_role, kd_role door_role) {
    const char *keys = legend->lists[key_role], *doors = legend->lists[door_role];
    if (*doors && strlen(doors) != strlen(keys))
        return gs_fail_option(host, name_of(door_role), 0,
                              "it lists %zu; expected none, or %zu as %s does", strlen(doors),
                              strlen(keys), name_of(key_role));
    for (size_t i = 0; doors[i]; i++) {
        legend->partner[(int)doors[i]] = (uint8_t)keys[i];
        legend->partner[(int)keys[i]] = (uint8_t)doors[i];
    }
    return true;
}

static bool read_goals(gs_host *host, kd_legend *legend) {
    static const kd_role needed[] = {KD_EXIT, KD_KEY, KD_ITEM};
    const gs_value *goal = value_of(host, GOAL);
    legend->goals = (unsigned)goal->number;
    if (!goal->given) legend->goals = KD_GOAL_EXIT | (*legend->lists[KD_ITEM] ? KD_GOAL_ITEMS : 0);
    if (!legend->goals)
        return gs_fail_option(host, name_of(GOAL), 0,
                              "no goal; expected any of exit, keys and items");
    for (size_t i = 0; i < sizeof needed / sizeof *needed; i++)
        if (legend->goals >> i & 1 && !*legend->lists[needed[i]])
            return gs_fail_option(host, name_of(goal->given ? GOAL : needed[i]), 0,
                                  "the goal needs %s, which is empty", name_of(needed[i]));
    return true;
}

bool kd_read_legend(gs_host *host, kd_legend *legend) {
    bool is_custom = false;
    for (kd_role role = 0; role < KD_ROLES; role++) is_custom |= value_of(host, role)->given != 0;
    legend->tiles[0] = BORDER;
    for (kd_role role = 0; role < KD_ROLES; role++) {
        const gs_value *list = value_of(host, role);
        if ((list->given || !is_custom) && !read_list(host, legend, role, list->text)) return false;
    }
    if (!*legend->lists[KD_START])
        return gs_fail_option(
            host, name_of(KD_START), 0,
            "it is empty; expected a character, since a [legend] with any key set "
            "has no defaults (to change one key only, begin with -c dungeon)");
    legend->starts = (unsigned)value_of(host, STARTS)->number;
    legend->joins_small_doors = value_of(host, SMALL_DOORS)->number;
    legend->has_size_header = value_of(host, HEADER)->number;
    return pair_up(host, legend, KD_KEY, KD_DOOR) &&
           pair_up(host, legend, KD_SMALL_KEY, KD_SMALL_DOOR) && read_goals(host, legend);
}
