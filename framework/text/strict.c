#include "text/strict.h"

#include "text/characters.h"

#include <ctype.h>
#include <string.h>

static bool refuse(gs_position where, size_t offset, const char *found, const char *expected,
                   gs_error *error) {
    where.column = offset + 1;
    return gs_error_at(error, where, "%s; --strict expects %s", found, expected);
}

bool gs_check_tidy_line(gs_strictness *strict, const char *text, char end, gs_position where,
                        gs_error *error) {
    size_t length = 0;
    for (; text[length]; length++)
        if (text[length] < ' ' || text[length] > '~')
            return refuse(where, length,
                          strncmp(text + length, "\xEF\xBB\xBF", 3) == 0
                              ? "a byte-order mark"
                              : gs_show_character(text + length).text,
                          "printable ASCII", error);
    if (end != '\n')
        return refuse(where, length, end ? "a carriage return" : "no line end",
                      "each line to end in LF", error);
    if (length && text[length - 1] == ' ' && !strict->has_space_tiles)
        return refuse(where, length - 1, "a trailing space", "none", error);
    if (strncmp(text, "```", 3) == 0)
        return refuse(where, 0, "a Markdown fence", "the input alone", error);
    if (length) return true;
    if (strict->forbids_blank_lines || strict->last_blank + 1 == where.line)
        return refuse(where, 0, "a blank line", "none here", error);
    if (!strict->first_blank) strict->first_blank = where.line;
    strict->last_blank = where.line;
    return true;
}

bool gs_check_tidy_end(const gs_strictness *strict, gs_position where, gs_error *error) {
    return !strict->last_blank || strict->last_blank != --where.line ||
           refuse(where, 0, "a blank line", "none at the end", error);
}

bool gs_check_tidy_numbers(const char *text, gs_position where, gs_error *error) {
    for (size_t at = 0; text[at]; at++) {
        if (at && text[at - 1] != ' ') continue;
        if (text[at] == ' ')
            return refuse(where, at, "an extra space", "one between two numbers", error);
        if (text[at] == '0' && isdigit((unsigned char)text[at + 1]))
            return refuse(where, at, "a leading zero", "none", error);
    }
    return true;
}

bool gs_refuse_blank_lines(gs_strictness *strict, const char *file, gs_error *error) {
    strict->forbids_blank_lines = true;
    return !strict->first_blank || refuse((gs_position){file, strict->first_blank, 1}, 0,
                                          "a blank line", "none here", error);
}
