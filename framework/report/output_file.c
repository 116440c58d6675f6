#include "report/output_file.h"

#include "loader/search_path.h"

#include <errno.h>
#include <libgen.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    bool (*write)(const void *context, FILE *stream);
    const void *context;
} contents;

static bool cannot_write(const char *path, gs_error *error) {
    return gs_error_set(error, GS_SYSTEM_FAILED, "cannot write %.4096s: %s", path, strerror(errno));
}

/* Follows symbolic links to the file that is to be written, which need not exist. */
static bool follow_links(const char *path, gs_file_name *target) {
    enum { MOST_LINKS = 40 };
    gs_file_name link, folder;
    int length = snprintf(target->text, sizeof target->text, "%s", path), links = 0;
    for (; length < PATH_MAX && links < MOST_LINKS; links++) {
        ssize_t size = readlink(target->text, link.text, sizeof link.text - 1);
        if (size < 0) return true;
        link.text[size] = '\0';
        folder = *target;
        length = snprintf(target->text, sizeof target->text, "%s%s%s",
                          *link.text == '/' ? "" : dirname(folder.text),
                          *link.text == '/' ? "" : "/", link.text);
    }
    errno = links == MOST_LINKS ? ELOOP : ENAMETOOLONG;
    return false;
}

/* The file is replaced and not opened, so its own permissions have to be looked at here. A file
 * that nobody may write is respected by root too. */
static bool may_write(const char *path) {
    struct stat old;
    gs_file_name target;
    if (stat(path, &old) == 0) {
        errno = S_ISDIR(old.st_mode) ? EISDIR : EACCES;
        if (S_ISDIR(old.st_mode) || !(old.st_mode & 0222) || access(path, W_OK) != 0) return false;
        if (!S_ISREG(old.st_mode)) return true;
    }
    return follow_links(path, &target) && access(dirname(target.text), W_OK) == 0;
}

bool gs_output_check(const char *path, gs_error *error) {
    return may_write(path) || cannot_write(path, error);
}

bool gs_output_spares(const char *path, const char *input, gs_error *error) {
    struct stat written, read;
    bool is_stdin = strcmp(input, "-") == 0;
    if (stat(path, &written) != 0 || !S_ISREG(written.st_mode) ||
        (is_stdin ? fstat(STDIN_FILENO, &read) : stat(input, &read)) != 0 ||
        written.st_dev != read.st_dev || written.st_ino != read.st_ino)
        return true;
    return gs_error_set(error, GS_BAD_INPUT,
                        "will not write over %.2000s, because this run reads it as %.2000s; "
                        "expected another name for the output",
                        path, is_stdin ? "standard input" : input);
}

static bool write_and_close(contents what, FILE *file) {
    bool written = what.write(what.context, file) && !ferror(file);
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

bool gs_output_save(const char *path, bool (*write)(const void *context, FILE *stream),
                    const void *context, gs_error *error) {
    contents what = {write, context};
    struct stat old;
    gs_file_name target;
    bool saved;
    bool exists = stat(path, &old) == 0;
    if (!exists || S_ISREG(old.st_mode))
        saved = may_write(path) && follow_links(path, &target) &&
                replace(what, target.text, exists ? &old : NULL);
    else {
        FILE *file = fopen(path, "we");
        saved = file && write_and_close(what, file);
    }
    return saved || cannot_write(path, error);
}
