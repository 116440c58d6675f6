/* Left to itself, inih cuts long lines in two, takes an indented line as more of the one above, and
 * ignores whatever follows a section's name. So it is fed lines without indentation or comments,
 * and what it would misread is refused first. */
#include "loader/config.h"

#include "loader/search_path.h"
#include "text/characters.h"

#include <ini.h>

typedef struct {
    gs_settings *settings;
    gs_reader *reader;
    size_t indent;
    bool awaits_key; /* the line just fed is no section, so inih should find a key in it */
} parser;

static const char *const line_forms = "[SECTION], KEY = VALUE, or a comment that starts with ';'";

static size_t length_before_comment(const char *text) {
    if (*text == ';' || *text == '#') return 0;
    size_t length = 0;
    for (size_t at = 0; text[at]; at++) {
        if (!strchr(GS_BLANKS, text[at])) length = at + 1;
        else if (text[at + 1] == ';') break;
    }
    return length;
}

static bool check_section(parser *self, const char *text, size_t length) {
    size_t end = strcspn(text, "]");
    if (end >= length) return gs_reader_reject(self->reader, self->indent + length, "']'");
    end += 1 + strspn(text + end + 1, GS_BLANKS);
    return end >= length || text[end] == '#' || text[end] == ';' ||
           gs_reader_reject(self->reader, self->indent + end, "nothing after a section's name");
}

static bool check_key_was_found(parser *self) {
    return !self->awaits_key ||
           gs_error_at(self->reader->error, gs_reader_position(self->reader, self->indent),
                       "cannot read this line; expected %s", line_forms);
}

static char *feed_line(char *room, int size, void *context) {
    parser *self = context;
    gs_reader *reader = self->reader;
    if (!check_key_was_found(self) || !gs_reader_next(reader)) return NULL;
    self->indent = strspn(reader->line.text, GS_BLANKS);
    const char *text = reader->line.text + self->indent;
    size_t length = length_before_comment(text), longest = (size_t)size - 3;
    if (length > longest) {
        gs_error_at(reader->error, gs_reader_position(reader, self->indent + longest),
                    "this line is too long; expected at most %zu bytes besides a comment", longest);
        return NULL;
    }
    if (*text == '[' && !check_section(self, text, length)) return NULL;
    self->awaits_key = length && *text != '[';
    snprintf(room, (size_t)size, "%.*s\n", (int)length, text);
    return room;
}

static int take_key(void *context, const char *section, const char *key, const char *value) {
    parser *self = context;
    gs_reader *reader = self->reader;
    if (!value || !*key) return 0;
    self->awaits_key = false;
    const char *line = reader->line.text, *text = line + strcspn(line, "=:");
    if (*text) text += 1 + strspn(text + 1, GS_BLANKS);
    char name[512];
    snprintf(name, sizeof name, "%s.%s", section, key);
    gs_setting setting = {name, value, gs_reader_position(reader, self->indent),
                          gs_reader_position(reader, (size_t)(text - line))};
    if (*section) return gs_settings_add(self->settings, setting, reader->error);
    return gs_error_at(reader->error, setting.name_at,
                       "a key outside any section; expected a line such as [search] first");
}

bool gs_config_read(gs_settings *settings, gs_reader *reader) {
    parser self = {.settings = settings, .reader = reader};
    int failed_at = ini_parse_stream(feed_line, &self, take_key, &self);
    if (failed_at < 0) gs_error_no_memory(reader->error);
    if (failed_at > 0)
        gs_error_at(reader->error, (gs_position){reader->source.name, (uint64_t)failed_at, 1},
                    "cannot read this line; expected %s", line_forms);
    return reader->error->status == GS_OK;
}

bool gs_config_load(gs_settings *settings, const char *argument, gs_cluster *cluster,
                    gs_error *error) {
    gs_file_name path = {"the config"};
    if (gs_cluster_leads(cluster) &&
        !gs_find_file(&gs_config_files, argument, (gs_position){.file = "--config"}, &path, error))
        return false;
    const char *shown = gs_is_path(argument) ? argument : path.text;
    const char *name = gs_arena_text(&settings->arena, shown, strlen(shown));
    if (!name) return gs_error_no_memory(error);
    gs_source source;
    bool opened = gs_source_open(&source, name, cluster, settings->arena.budget, error);
    gs_reader reader = gs_reader_of(source, error);
    bool read = opened && gs_config_read(settings, &reader);
    gs_reader_close(&reader);
    return read;
}
