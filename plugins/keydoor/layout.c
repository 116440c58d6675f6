/* Reads the [input] section. */
#include "sections.h"

static bool read_bounds(kd_parser *parser, kd_part *part) {
    return !kd_accept(parser, ":") ||
           ((part->least = kd_parse_term(parser)) && kd_expect(parser, "..") &&
            (part->most = kd_parse_term(parser)));
}

static bool read_size(kd_parser *parser, kd_layout *layout, kd_part *part, bool has_grid) {
    bool is_rows = part->is_side || part->input == KD_ROWS, is_columns = part->is_side || !is_rows;
    if (has_grid)
        return kd_fail(parser->host, kd_here(parser),
                       "the size follows the grid; expected it before");
    if ((is_rows && layout->states_rows) || (is_columns && layout->states_columns))
        return kd_fail(parser->host, kd_here(parser), "this size is given twice; expected it once");
    layout->states_rows |= is_rows;
    layout->states_columns |= is_columns;
    return true;
}

static bool read_number(kd_parser *parser, kd_layout *layout, kd_part *part, bool has_grid) {
    static const char *const sizes[] = {[KD_ROWS] = "rows", [KD_COLUMNS] = "columns", "side"};
    for (size_t i = 0; i < 3; i++) {
        kd_parser before = *parser;
        if (!kd_accept(parser, sizes[i])) continue;
        *part = (kd_part){KD_PART_NUMBER, .input = i % 2, .is_side = i == 2, .name = sizes[i]};
        return read_size(&before, layout, part, has_grid) && read_bounds(parser, part);
    }
    if (layout->input_count == KD_OWN_INPUTS + KD_MAX_INPUTS)
        return kd_refuse_here(parser, "at most 32 numbers");
    size_t length = kd_name_length(parser->at);
    kd_name *name =
        kd_add_name(parser->host, parser->names, parser->at, length, false, kd_here(parser));
    if (!name) return false;
    parser->at += length;
    *part = (kd_part){KD_PART_NUMBER, .input = layout->input_count++, .name = name->text};
    name->value = kd_make(parser->host, (kd_expression){KD_INPUT, .number = (int64_t)part->input});
    return name->value && read_bounds(parser, part);
}

/* The grid has lines of its own. After it, `:LEAST..MOST` bounds both of its sides. */
static bool read_case(kd_parser *parser, kd_layout *layout) {
    bool has_grid = false;
    do {
        if (layout->part_count + 4 > sizeof layout->parts / sizeof *layout->parts)
            return kd_refuse_here(parser, "at most 32 numbers");
        if (!has_grid && kd_accept(parser, "grid")) {
            has_grid = true;
            layout->parts[layout->part_count].kind = KD_PART_GRID;
            if (!read_bounds(parser, &layout->parts[layout->part_count++])) return false;
            continue;
        }
        do {
            if (!read_number(parser, layout, &layout->parts[layout->part_count++], has_grid))
                return false;
        } while (!kd_is_at_end(parser) && *parser->at != '/');
        layout->parts[layout->part_count++].kind = KD_PART_LINE_END;
    } while (kd_accept(parser, "/"));
    if (!has_grid) return kd_refuse_here(parser, "'grid', with '/' between it and any numbers");
    return kd_is_at_end(parser) || kd_refuse_here(parser, "'/'");
}

static bool read_cases(kd_parser *parser, kd_layout *layout) {
    if (kd_accept(parser, "until")) {
        layout->cases = KD_UNTIL;
        if (kd_is_at_end(parser)) return kd_refuse_here(parser, "the closing line, such as 0 0");
        layout->closing = parser->at;
        return true;
    }
    if (kd_accept(parser, "one")) layout->cases = KD_ONE_CASE;
    else if (kd_accept(parser, "count")) layout->cases = KD_COUNTED;
    if (layout->cases == KD_COUNTED && !read_bounds(parser, &layout->count)) return false;
    return kd_is_at_end(parser) || kd_refuse_here(parser, "one of: one count until");
}

static bool read_number_symbol(gs_host *host, kd_rulebook *book) {
    static const char option[] = "input.numbers";
    const char *text = gs_option_value(host, option)->text;
    book->layout.number_symbol = *text;
    if (!*text || (!text[1] && strchr(book->symbols, *text))) return true;
    return gs_fail_option(host, option, 0, "expected one character of the legend or of a tile");
}

bool kd_read_layout(gs_host *host, kd_rulebook *book) {
    kd_layout *layout = &book->layout;
    kd_parser parts = kd_parser_for(host, &book->names, "input.case", KD_IN_LEVEL);
    kd_parser cases = kd_parser_for(host, &book->names, "input.cases", 0);
    layout->input_count = KD_OWN_INPUTS;
    layout->cells = (unsigned)gs_option_value(host, "input.cells")->number;
    layout->has_size_header = gs_option_value(host, "rules.header")->number;
    if (layout->has_size_header &&
        (*parts.text || *cases.text || layout->cells != KD_CHARACTER_CELLS))
        return gs_fail_option(host, "rules.header", 0,
                              "[input] gives the layout too; expected only one");
    if (!*parts.text) layout->parts[layout->part_count++].kind = KD_PART_GRID;
    return (!*parts.text || read_case(&parts, layout)) && read_cases(&cases, layout) &&
           read_number_symbol(host, book) &&
           kd_read_expression(host, book, "input.guarantee", KD_IN_LEVEL | KD_USES_GUARANTEE,
                              &layout->guarantee);
}
