/* inih does the parsing. Three things are done around it, because it would get them wrong: it takes
 * an indented line for a continuation of the one above, it ignores what follows a section's name,
 * and it cuts a line that is longer than its buffer. */
#include "loader/config.h"

#include "loader/search_path.h"
#include "parallel/shared_source.h"
#include "text/characters.h"

#include <ctype.h>
#include <ini.h>

enum { LONGEST_SECTION = 49 }; /* inih silently cuts a longer name. */

typedef struct {
    gs_settings *settings;
    gs_reader *reader;
    size_t indent;
    bool was_cut; /* inih was given only the beginning of the present line. */
} parser;

static bool check_section(const parser *self, const char *text) {
    size_t end = strcspn(text, "]");
    if (!text[end]) return gs_reader_reject(self->reader, self->indent + end, "']'");
    if (end - 1 > LONGEST_SECTION)
        return gs_error_at(self->reader->error, gs_reader_position(self->reader, self->indent),
                           "this section's name is too long; expected at most %d bytes",
                           LONGEST_SECTION);
    end += 1 + strspn(text + end + 1, GS_BLANKS);
    return strchr("#;", text[end]) ||
           gs_reader_reject(self->reader, self->indent + end, "nothing after a section's name");
}

static char *feed_line(char *room, int size, void *context) {
    parser *self = context;
    if (!gs_reader_next(self->reader)) return NULL;
    self->indent = strspn(self->reader->line.text, GS_BLANKS);
    const char *text = self->reader->line.text + self->indent;
    if (*text == '[' && !check_section(self, text)) return NULL;
    self->was_cut = strlen(text) > (size_t)size - 3;
    snprintf(room, (size_t)size, "%.*s\n", size - 3, text);
    return room;
}

/* Returns the length of a value that inih did not see to its end, without the comment after it.
 * The value lies within its line, so there is a character before it. */
static size_t length_before_comment(const char *text) {
    size_t length = 0;
    for (const char *at = text; *at && !(*at == ';' && isspace((unsigned char)at[-1])); at++)
        if (!isspace((unsigned char)*at)) length = (size_t)(at - text) + 1;
    return length;
}

static int take_key(void *context, const char *section, const char *key, const char *value) {
    parser *self = context;
    gs_reader *reader = self->reader;
    if (!key) return 1; /* Some builds of inih announce each section. */
    if (!value || !*key) return 0;
    const char *line = reader->line.text, *text = line + strcspn(line, "=:") + 1;
    text += strspn(text, GS_BLANKS);
    char name[512];
    snprintf(name, sizeof name, "%s.%s", section, key);
    gs_setting setting = {name,
                          value,
                          gs_reader_position(reader, self->indent),
                          gs_reader_position(reader, (size_t)(text - line)),
                          {0}};
    if (self->was_cut)
        setting.text = gs_arena_text(&self->settings->arena, text, length_before_comment(text));
    if (!setting.text) gs_error_no_memory(reader->error);
    else if (*section) gs_settings_add(self->settings, setting, reader->error);
    else
        gs_error_at(reader->error, setting.name_at,
                    "a key outside any section; expected a line such as [search] first");
    return 1;
}

bool gs_config_read(gs_settings *settings, gs_reader *reader) {
    parser self = {.settings = settings, .reader = reader};
    int bad_line = ini_parse_stream(feed_line, &self, take_key, &self);
    if (bad_line < 0) gs_error_no_memory(reader->error);
    if (bad_line <= 0) return reader->error->status == GS_OK;
    /* inih reads on after a line that it cannot parse, so any error of ours comes later. */
    reader->error->status = GS_OK;
    return gs_error_at(reader->error, (gs_position){reader->source.name, (uint64_t)bad_line, 1},
                       "cannot read this line; expected [SECTION], KEY = VALUE, or a comment that "
                       "starts with ';'");
}

static bool read_heading(gs_settings *settings, gs_reader *reader) {
    if (!gs_reader_next(reader)) return reader->error->status == GS_OK;
    reader->unread = true;
    const char *text = reader->line.text;
    if (*text != ';') return true;
    text += strspn(text, "; ");
    settings->heading = gs_arena_text(&settings->arena, text, strlen(text));
    return settings->heading || gs_error_no_memory(reader->error);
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
    settings->file = name;
    gs_source source;
    bool opened = gs_source_open_shared(&source, name, cluster, settings->arena.budget, error);
    gs_reader reader = gs_reader_of(source, error);
    bool read = opened && read_heading(settings, &reader) && gs_config_read(settings, &reader);
    gs_reader_close(&reader);
    return read;
}
