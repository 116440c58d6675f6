/* Plugins and configs are found by name in a search path, and then in gridsearch's own folder. That
 * folder is worked out from where the program or the library is. So either one runs from its build
 * folder, and an installation can be moved, although only the installed paths are compiled in. */
#ifndef GS_LOADER_SEARCH_PATH_H
#define GS_LOADER_SEARCH_PATH_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/error.h"

#include <limits.h>
#include <link.h>

/* The configs for judges' problems are in this folder, within that of the others. */
#define GS_JUDGES_FOLDER "judges"

/* The linker provides the ELF header of the program or library that this code is part of. */
extern const ElfW(Ehdr) gs_own_header __asm__("__ehdr_start") __attribute__((visibility("hidden")));

typedef struct {
    char text[PATH_MAX];
} gs_file_name;

/* A kind of file. */
typedef struct {
    const char *noun, *suffix;
    const char *variable;  /* the environment variable that holds its search path */
    const char *installed; /* its folder as configured */
    const char *built;     /* its folder in a build tree, relative to the program's */
} gs_file_kind;

extern const gs_file_kind gs_plugin_files, gs_config_files, gs_pkgconfig_files;

/* Returns whether an argument is a PATH rather than a NAME. */
bool gs_is_path(const char *argument);

/* These give the path of the running program, and its own folder for a kind of file. */
void gs_own_program(gs_file_name *path);
void gs_own_folder(const gs_file_kind *kind, gs_file_name *folder);

/* Finds the file that a NAME or PATH stands for. The resulting path always has a slash. If the name
 * is unknown, it sets an error at `where` and returns false. */
bool gs_find_file(const gs_file_kind *kind, const char *argument, gs_position where,
                  gs_file_name *path, gs_error *error);

/* Returns the kind of the plugin or config that has this name, or NULL if there is none. */
const gs_file_kind *gs_kind_named(const char *name);

/* Fills `names` with pointers to the names of all files of a kind, sorted and without repeats. The
 * names are kept in the arena. Returns false if out of memory. */
bool gs_list_files(const gs_file_kind *kind, gs_arena *arena, gs_buffer *names);

#endif
