#include "tools/scaffold.h"

#include "loader/search_path.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_NAME = 64 };

/* Each file's name, then its lines, which end in a newline as no name does. */
static const char *const template_lines[] = {
#include "template.inc"
};

typedef struct {
    const char *name;
    gs_file_name program, pkgconfig;
} blanks;

static void write_filled(FILE *file, const char *text, const blanks *values) {
    const char *fillings[][2] = {{"template", values->name},
                                 {"@PROGRAM@", values->program.text},
                                 {"@PKGCONFIG@", values->pkgconfig.text}};
    while (*text) {
        size_t i = 0;
        while (i < GS_LENGTH(fillings) &&
               strncmp(text, fillings[i][0], strlen(fillings[i][0])) != 0)
            i++;
        if (i == GS_LENGTH(fillings)) fputc(*text++, file);
        else {
            fputs(fillings[i][1], file);
            text += strlen(fillings[i][0]);
        }
    }
}

static bool is_file_name(size_t line) { return !strchr(template_lines[line], '\n'); }

static gs_file_name path_for(const char *name, const char *file) {
    gs_file_name path;
    size_t stem = strcspn(file, ".");
    if (strncmp(file, "template", stem) == 0)
        snprintf(path.text, sizeof path.text, "%s/%s%s", name, name, file + stem);
    else snprintf(path.text, sizeof path.text, "%s/%s", name, file);
    return path;
}

static bool write_file(size_t line, const blanks *values, gs_error *error) {
    gs_file_name path = path_for(values->name, template_lines[line]);
    FILE *file = fopen(path.text, "wxe");
    while (file && ++line < GS_LENGTH(template_lines) && !is_file_name(line))
        write_filled(file, template_lines[line], values);
    bool written = file && !ferror(file);
    return (file && fclose(file) == 0 && written) ||
           gs_error_set(error, GS_SYSTEM_FAILED, "cannot write %s: %s", path.text, strerror(errno));
}

static bool is_valid(const char *name) {
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    size_t length = strspn(name, allowed);
    return length && length <= LONGEST_NAME && !name[length] && *name != '-';
}

bool gs_scaffold(const char *name, gs_error *error) {
    gs_position where = {.file = "--new-plugin"};
    if (!is_valid(name))
        return gs_error_at(error, where,
                           "'%.100s' cannot be a plugin's name; expected up to %d letters, digits, "
                           "'_' and '-'",
                           name, LONGEST_NAME);
    const gs_file_kind *taken = gs_kind_named(name);
    if (taken)
        return gs_error_at(error, where,
                           "a %s is already named %s, and installing this one would replace it; "
                           "expected a new name",
                           taken->noun, name);
    if (mkdir(name, 0777) != 0) {
        if (errno == EEXIST)
            return gs_error_at(error, where, "%s already exists; expected a new name", name);
        return gs_error_set(error, GS_SYSTEM_FAILED, "cannot make %s: %s", name, strerror(errno));
    }
    blanks values = {.name = name};
    gs_own_program(&values.program);
    gs_own_folder(&gs_pkgconfig_files, &values.pkgconfig);
    bool written = true;
    for (size_t line = 0; written && line < GS_LENGTH(template_lines); line++)
        if (is_file_name(line)) written = write_file(line, &values, error);
    if (written) return true;
    for (size_t line = 0; line < GS_LENGTH(template_lines); line++)
        if (is_file_name(line)) unlink(path_for(name, template_lines[line]).text);
    rmdir(name);
    return false;
}
