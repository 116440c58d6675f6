#include "loader/search_path.h"

#include <ctype.h>
#include <dirent.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

#define BUILT_PLUGINS "plugins/.libs"

const gs_file_kind gs_plugin_files = {"plugin", ".so", "GRIDSEARCH_PLUGIN_PATH", PLUGINDIR,
                                      BUILT_PLUGINS};
const gs_file_kind gs_config_files = {"config", ".ini", "GRIDSEARCH_CONFIG_PATH", CONFIGDIR,
                                      "configs"};
const gs_file_kind gs_pkgconfig_files = {.installed = PKGCONFIGDIR, .built = "."};

GS_PRINTF(2, 3) static bool compose(gs_file_name *path, const char *format, ...) {
    va_list values;
    va_start(values, format);
    int length = vsnprintf(path->text, sizeof path->text, format, values);
    va_end(values);
    return length >= 0 && (size_t)length < sizeof path->text;
}

static bool ends_with(const char *text, const char *end) {
    size_t length = strlen(text);
    return length >= strlen(end) && strcmp(text + length - strlen(end), end) == 0;
}

bool gs_is_path(const char *argument) {
    return strchr(argument, '/') || ends_with(argument, gs_plugin_files.suffix) ||
           ends_with(argument, gs_config_files.suffix);
}

void gs_own_program(gs_file_name *path) {
    ssize_t length = readlink("/proc/self/exe", path->text, sizeof path->text - 1);
    if (length > 0) path->text[length] = '\0';
    else compose(path, "%s/gridsearch", BINDIR);
}

/* Finds the folder of the program or shared library that this code is part of. Returns the folder
 * in which it was configured to be installed. */
static const char *find_home(gs_file_name *home) {
    uintptr_t own_segments = (uintptr_t)&gs_own_header + gs_own_header.e_phoff;
    Dl_info library;
    bool is_library = own_segments != getauxval(AT_PHDR) && dladdr(&gs_own_header, &library);
    if (!is_library) gs_own_program(home);
    else if (!realpath(library.dli_fname, home->text)) compose(home, "%s/", LIBDIR);
    char *slash = strrchr(home->text, '/');
    if (slash) *slash = '\0';
    if (ends_with(home->text, "/.libs")) *strrchr(home->text, '/') = '\0';
    return is_library ? LIBDIR : BINDIR;
}

void gs_own_folder(const gs_file_kind *kind, gs_file_name *folder) {
    gs_file_name home;
    const char *configured = find_home(&home);
    if (compose(folder, "%s/" BUILT_PLUGINS, home.text) && access(folder->text, F_OK) == 0 &&
        compose(folder, "%s/%s", home.text, kind->built))
        return;

    /* The prefix that the two configured folders share may have been moved. */
    size_t common = 0;
    for (size_t i = 0; configured[i] && configured[i] == kind->installed[i]; i++)
        if (configured[i] == '/') common = i;
    if (ends_with(home.text, &configured[common])) {
        home.text[strlen(home.text) - strlen(&configured[common])] = '\0';
        if (compose(folder, "%s%s", home.text, kind->installed + common) &&
            access(folder->text, F_OK) == 0)
            return;
    }
    compose(folder, "%s", kind->installed);
}

static const char *search_path(const gs_file_kind *kind) {
    const char *path = getenv(kind->variable);
    return path ? path : "";
}

typedef struct {
    const char *rest; /* of the search path */
    int own_folders;  /* how many of the program's own have been given */
} folder_list;

/* Gives the next folder of a search path, then the program's own, and last that of the judges. */
static bool next_folder(const gs_file_kind *kind, folder_list *list, gs_file_name *folder) {
    list->rest += strspn(list->rest, ":");
    size_t length = strcspn(list->rest, ":");
    if (length) compose(folder, "%.*s", (int)length, list->rest);
    list->rest += length;
    if (length) return true;
    gs_file_name own;
    gs_own_folder(kind, &own);
    compose(folder, "%s%s", own.text, list->own_folders ? "/" GS_JUDGES_FOLDER : "");
    return list->own_folders++ <= (kind == &gs_config_files);
}

static bool find_name(const gs_file_kind *kind, const char *name, gs_file_name *path) {
    gs_file_name folder;
    for (folder_list rest = {search_path(kind), 0}; next_folder(kind, &rest, &folder);)
        if (compose(path, "%s/%s%s", folder.text, name, kind->suffix) &&
            access(path->text, F_OK) == 0)
            return true;
    return false;
}

const gs_file_kind *gs_kind_named(const char *name) {
    gs_file_name path;
    if (find_name(&gs_plugin_files, name, &path)) return &gs_plugin_files;
    return find_name(&gs_config_files, name, &path) ? &gs_config_files : NULL;
}

static bool refuse_name(const gs_file_kind *kind, const char *name, gs_position where,
                        gs_error *error) {
    const gs_file_kind *other = gs_kind_named(name);
    gs_file_name here;
    if (!where.line && compose(&here, "%s%s", name, kind->suffix) && access(here.text, F_OK) == 0)
        return gs_error_at(error, where, "no %s is named '%.100s'; for the file here, write %.200s",
                           kind->noun, name, here.text);
    if (!where.line && other)
        return gs_error_at(error, where, "no %s is named '%.100s'; for the %s, write --%s %.100s",
                           kind->noun, name, other->noun, other->noun, name);
    return gs_error_at(
        error, where,
        "no %s is named '%.100s'; expected one of the %ss that --list shows, or one in %s",
        kind->noun, name, kind->noun, kind->variable);
}

bool gs_find_file(const gs_file_kind *kind, const char *argument, gs_position where,
                  gs_file_name *path, gs_error *error) {
    if (gs_is_path(argument))
        return compose(path, "%s%s", strchr(argument, '/') ? "" : "./", argument) ||
               gs_error_at(error, where, "this path is too long");
    if (find_name(kind, argument, path)) return true;
    gs_file_name lower;
    compose(&lower, "%s", argument);
    for (char *c = lower.text; *c; c++) *c = (char)tolower((unsigned char)*c);
    return find_name(kind, lower.text, path) || refuse_name(kind, argument, where, error);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool add_name(gs_buffer *names, char *name) {
    for (size_t i = 0; name && i < GS_COUNT(*names, char *); i++)
        if (strcmp(((char **)names->data)[i], name) == 0) return true;
    return name && gs_buffer_append(names, &name, sizeof name);
}

bool gs_list_files(const gs_file_kind *kind, gs_arena *arena, gs_buffer *names) {
    gs_file_name folder;
    bool listed = true;
    for (folder_list rest = {search_path(kind), 0}; listed && next_folder(kind, &rest, &folder);) {
        DIR *files = opendir(folder.text);
        if (!files) continue;
        for (const struct dirent *file; listed && (file = readdir(files));)
            if (file->d_name[0] != '.' && ends_with(file->d_name, kind->suffix))
                listed =
                    add_name(names, gs_arena_text(arena, file->d_name,
                                                  strlen(file->d_name) - strlen(kind->suffix)));
        closedir(files);
    }
    if (names->size) qsort(names->data, GS_COUNT(*names, char *), sizeof(char *), compare_names);
    return listed;
}
