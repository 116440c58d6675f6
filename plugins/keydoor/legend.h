/* The legend holds the settings from a config: the role of each character, and the rules. */
#ifndef KEYDOOR_LEGEND_H
#define KEYDOOR_LEGEND_H

#include <gridsearch/grid.h>

/* The roles are in the order of the [legend] options. The one-way roles are in the order of
 * gs_direction. */
typedef enum {
    KD_WALL,
    KD_FLOOR,
    KD_START,
    KD_EXIT,
    KD_KEY,
    KD_DOOR,
    KD_SMALL_KEY,
    KD_SMALL_DOOR,
    KD_ITEM,
    KD_ONE_WAY_UP,
    KD_ONE_WAY_DOWN,
    KD_ONE_WAY_LEFT,
    KD_ONE_WAY_RIGHT,
    KD_TELEPORT,
    KD_SWITCH,
    KD_SWITCH_OPEN,
    KD_SWITCH_SHUT,
    KD_ROLES
} kd_role;

enum { KD_CHARACTERS = 128, KD_OPTIONS = KD_ROLES + 4 };
enum { KD_GOAL_EXIT = 1, KD_GOAL_KEYS = 2, KD_GOAL_ITEMS = 4 };

typedef struct {
    char lists[KD_ROLES][KD_CHARACTERS]; /* each role's characters, with the ranges written out */
    char tiles[KD_CHARACTERS];           /* the border's character, then those of every role */
    uint8_t role[KD_CHARACTERS];
    uint8_t partner[KD_CHARACTERS]; /* maps a door to its key, and a key to its door */

    unsigned goals;
    enum { KD_ONE, KD_ANY, KD_ALL, KD_SPLIT } starts;
    bool joins_small_doors, has_size_header;
} kd_legend;

extern const gs_option kd_options[KD_OPTIONS];

/* Fills a zeroed legend from the options. Reports an error and returns false if they are
 * invalid. */
bool kd_read_legend(gs_host *host, kd_legend *legend);

#endif
