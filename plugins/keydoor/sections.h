/* The readers of a config's sections, and what they share. rulebook.c runs them in order: first
 * those that give names, and then those that use them. Each returns false after an error. */
#ifndef KEYDOOR_SECTIONS_H
#define KEYDOOR_SECTIONS_H

#include "rulebook.h"

/* ---- rulebook.c */

/* A section such as [tile.mud]. */
typedef struct {
    char name[KD_NAME_SIZE];
    const char *family;
    kd_place place; /* of its first key */
} kd_section;

/* Lists the sections of a family, such as "tile", in the order of their first keys. */
bool kd_list_sections(gs_host *host, const char *family, kd_section *sections, size_t most,
                      size_t *count);

/* Returns the full name of a section's key, or NULL if the key is not set. */
const char *kd_key(gs_host *host, const kd_section *section, const char *key);

/* These leave the result alone if the option is NULL or is not set. */
bool kd_read_expression(gs_host *host, kd_rulebook *book, const char *option, unsigned allowed,
                        const kd_expression **expression);
bool kd_read_effects(gs_host *host, kd_rulebook *book, const char *option,
                     const kd_effect **effects);

/* Reads the keys `needs`, `does` and `cost`. The cost may refer to the move's, unless it is that.
 */
bool kd_read_rule(gs_host *host, kd_rulebook *book, const kd_section *section, bool is_move,
                  kd_rule *rule);

/* Adds a counter, and returns an expression for its value, or NULL on failure. */
const kd_expression *kd_add_counter(gs_host *host, kd_rulebook *book, const char *name,
                                    const kd_expression *cap);

/* ---- tile_kinds.c */

/* Reads a list of symbols with its ranges written out, and adds them to the set. They are claimed
 * for the option, and appended to `list`, which has room for every character. */
bool kd_read_symbols(gs_host *host, kd_rulebook *book, const char *option, bool may_have_space,
                     char *list, kd_set *set);

bool kd_name_tiles(gs_host *host, kd_rulebook *book, const kd_section *sections, size_t count);
bool kd_read_tiles(gs_host *host, kd_rulebook *book, const kd_section *sections, size_t count);

/* ---- legend.c, looks.c, moves.c, layout.c and output.c */

bool kd_read_legend(gs_host *host, kd_rulebook *book, bool has_tiles);
bool kd_read_goal(gs_host *host, kd_rulebook *book);
bool kd_read_looks(gs_host *host, kd_rulebook *book);
bool kd_read_moves(gs_host *host, kd_rulebook *book);
bool kd_read_layout(gs_host *host, kd_rulebook *book);
bool kd_read_templates(gs_host *host, kd_rulebook *book);

#endif
