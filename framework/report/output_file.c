#include "report/output_file.h"

#include "loader/search_path.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    void (*write)(const void *context, FILE *stream);
    const void *context;
} contents;

static bool cannot_write(const char *path, gs_error *error) {
    return gs_error_set(error, GS_SYSTEM_FAILED, "cannot write %.4096s: %s", path, strerror(errno));
}

bool gs_output_check(const char *path, gs_error *error) {
    gs_file_name folder;
    snprintf(folder.text, sizeof folder.text, "%s", path);
    return access(dirname(folder.text), W_OK) == 0 || cannot_write(path, error);
}

static bool write_and_close(contents what, FILE *file) {
    what.write(what.context, file);
    bool written = !ferror(file);
    return fclose(file) == 0 && written;
}

static bool replace(contents what, const char *path, const struct stat *old) {
    char draft[PATH_MAX + 32];
    snprintf(draft, sizeof draft, "%s.%ld.part", path, (long)getpid());
    FILE *file = fopen(draft, "wxe");
    if (!file) return false;
    if (old) fchmod(fileno(file), old->st_mode & 0777);
    if (write_and_close(what, file) && rename(draft, path) == 0) return true;
    int cause = errno;
    unlink(draft);
    errno = cause;
    return false;
}

bool gs_output_save(const char *path, void (*write)(const void *context, FILE *stream),
                    const void *context, gs_error *error) {
    contents what = {write, context};
    struct stat old;
    gs_file_name target;
    bool saved;
    if (stat(path, &old) != 0) saved = replace(what, path, NULL);
    else if (S_ISREG(old.st_mode))
        saved = realpath(path, target.text) && replace(what, target.text, &old);
    else {
        FILE *file = fopen(path, "we");
        saved = file && write_and_close(what, file);
    }
    return saved || cannot_write(path, error);
}
