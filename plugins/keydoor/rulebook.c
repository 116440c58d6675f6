#include "sections.h"

#include <stdio.h>

bool kd_list_sections(gs_host *host, const char *family, kd_section *sections, size_t most,
                      size_t *count) {
    size_t prefix = strlen(family) + 1;
    const char *option;
    for (size_t i = 0; (option = gs_given_option(host, i)); i++) {
        if (strncmp(option, family, prefix - 1) != 0 || option[prefix - 1] != '.') continue;
        kd_section section = {.family = family, .place.option = option};
        size_t length = strcspn(option + prefix, "."), known = 0;
        if (length >= KD_NAME_SIZE)
            return kd_fail(host, section.place,
                           "this name is too long; expected at most %d letters", KD_NAME_SIZE - 1);
        memcpy(section.name, option + prefix, length);
        while (known < *count && strcmp(sections[known].name, section.name) != 0) known++;
        if (known == most)
            return kd_fail(host, section.place, "too many %ss; expected at most %zu", family, most);
        if (known == *count) sections[(*count)++] = section;
    }
    return true;
}

const char *kd_key(gs_host *host, const kd_section *section, const char *key) {
    char wanted[3 * KD_NAME_SIZE];
    snprintf(wanted, sizeof wanted, "%s%s%s.%s", section->family, *section->name ? "." : "",
             section->name, key);
    const char *option;
    for (size_t i = 0; (option = gs_given_option(host, i)) && strcmp(option, wanted) != 0;) i++;
    return option;
}

bool kd_read_expression(gs_host *host, kd_rulebook *book, const char *option, unsigned allowed,
                        const kd_expression **expression) {
    if (!option || !gs_option_value(host, option)->given) return true;
    kd_parser parser = kd_parser_for(host, &book->names, option, allowed);
    return (*expression = kd_parse_expression(&parser)) && kd_expect_end(&parser);
}

bool kd_read_effects(gs_host *host, kd_rulebook *book, const char *option,
                     const kd_effect **effects) {
    if (!option) return true;
    kd_parser parser = kd_parser_for(host, &book->names, option, KD_IN_RULE);
    return (*effects = kd_parse_effects(&parser)) != NULL;
}

bool kd_read_rule(gs_host *host, kd_rulebook *book, const kd_section *section, bool is_move,
                  kd_rule *rule) {
    if (!kd_read_expression(host, book, kd_key(host, section, "needs"), KD_IN_RULE, &rule->needs) ||
        !kd_read_effects(host, book, kd_key(host, section, "does"), &rule->does) ||
        !kd_read_expression(host, book, kd_key(host, section, "cost"),
                            KD_IN_RULE | (is_move ? 0 : KD_USES_COST), &rule->cost))
        return false;
    if (!rule->cost || rule->cost->operation != KD_NUMBER || rule->cost->number >= 0) return true;
    return kd_fail(host, rule->cost->place, "this cost is negative; expected 0 or more");
}

/* ---- Counters */

const kd_expression *kd_add_counter(gs_host *host, kd_rulebook *book, const char *name,
                                    const kd_expression *cap) {
    kd_counter *counter = &book->counters[book->counter_count];
    snprintf(counter->name, sizeof counter->name, "%s", name);
    counter->cap = cap;
    return kd_make(host, (kd_expression){KD_COUNTER, .number = (int64_t)book->counter_count++});
}

static bool add_named_counter(gs_host *host, kd_rulebook *book, const char *text, kd_place place,
                              const kd_expression *cap) {
    kd_name *name = kd_add_name(host, &book->names, text, strlen(text), false, place);
    return name && (name->value = kd_add_counter(host, book, text, cap));
}

static bool read_heading(gs_host *host, kd_rulebook *book) {
    static const char option[] = "rules.heading";
    kd_parser parser = kd_parser_for(host, &book->names, option, KD_IN_LEVEL);
    book->has_heading = gs_option_value(host, option)->given;
    book->has_any_heading = kd_accept(&parser, "any");
    if (book->has_any_heading) return kd_expect_end(&parser);
    return kd_read_expression(host, book, option, KD_IN_LEVEL, &book->counters[KD_HEADING].start);
}

static bool read_counters(gs_host *host, kd_rulebook *book) {
    kd_section sections[KD_MAX_COUNTERS];
    size_t count = 0;
    if (!kd_list_sections(host, "counter", sections, KD_MAX_COUNTERS, &count)) return false;
    for (const kd_section *section = sections; section < sections + count; section++) {
        kd_counter *counter = &book->counters[book->counter_count];
        if (!add_named_counter(host, book, section->name, section->place, NULL) ||
            !kd_read_expression(host, book, kd_key(host, section, "start"), KD_IN_LEVEL,
                                &counter->start) ||
            !kd_read_expression(host, book, kd_key(host, section, "cap"), KD_IN_LEVEL,
                                &counter->cap))
            return false;
    }
    return read_heading(host, book);
}

/* ---- The start and the exit */

static bool read_cell(gs_host *host, kd_rulebook *book, const char *option,
                      const kd_expression *cell[2]) {
    if (!gs_option_value(host, option)->given) return true;
    kd_parser parser = kd_parser_for(host, &book->names, option, KD_IN_LEVEL);
    return (cell[0] = kd_parse_expression(&parser)) && kd_expect(&parser, ",") &&
           (cell[1] = kd_parse_expression(&parser)) && kd_expect_end(&parser);
}

static bool read_start(gs_host *host, kd_rulebook *book) {
    book->starts = (unsigned)gs_option_value(host, "rules.starts")->number;
    if (!read_cell(host, book, "rules.start", book->start)) return false;
    if (book->start[0] && (book->starts != KD_ONE || !kd_set_is_empty(book->start_symbols)))
        return gs_fail_option(host, "rules.start", 0,
                              "the legend or rules.starts gives the start too; expected only one");
    if (book->start[0] || !kd_set_is_empty(book->start_symbols)) return true;
    return gs_fail_option(host, "legend.start", 0,
                          "it is empty; expected a character, since a [legend] with any key set "
                          "has no defaults (to change one key only, begin with -c dungeon)");
}

bool kd_read_rulebook(gs_host *host, kd_rulebook *book) {
    kd_section tiles[KD_MAX_TILES];
    size_t tile_count = 0;
    const kd_expression *last_heading = kd_number(host, 1 + GS_RIGHT);
    book->reductions = (unsigned)gs_option_value(host, "rules.reductions")->number;
    return last_heading && kd_add_language_names(host, &book->names) &&
           add_named_counter(host, book, "heading", (kd_place){0}, last_heading) &&
           kd_list_sections(host, "tile", tiles, KD_MAX_TILES, &tile_count) &&
           kd_read_legend(host, book, tile_count > 0) &&
           kd_name_tiles(host, book, tiles, tile_count) && kd_read_layout(host, book) &&
           read_counters(host, book) && read_start(host, book) &&
           read_cell(host, book, "rules.exit", book->exit) && kd_read_goal(host, book) &&
           kd_read_tiles(host, book, tiles, tile_count) && kd_read_looks(host, book) &&
           kd_read_moves(host, book) &&
           kd_read_rule(host, book, &(kd_section){.family = "push"}, false, &book->push) &&
           kd_read_templates(host, book);
}
