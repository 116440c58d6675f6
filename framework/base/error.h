/* Errors that end a run. They are passed up to the caller of the library, which decides what to
 * say. gridsearch.h defines gs_status, whose values are the command's exit codes. */
#ifndef GS_BASE_ERROR_H
#define GS_BASE_ERROR_H

#include <gridsearch/gridsearch.h>
#include <gridsearch/plugin.h>

typedef struct {
    gs_status status;
    char text[5000]; /* room for the longest path and a sentence */
} gs_error;

/* This is a place in a file. If `line` is 0, only `file` is shown, and it may then name an
 * argument. */
typedef struct {
    const char *file;
    uint64_t line, column;
} gs_position;

/* These keep the first error, since later ones are its consequences. They all return false. */
GS_PRINTF(3, 4) bool gs_error_set(gs_error *error, gs_status status, const char *format, ...);
bool gs_error_no_memory(gs_error *error);

/* These report bad input, in the form "FILE:LINE:COLUMN: text". */
GS_PRINTF(3, 4) bool gs_error_at(gs_error *error, gs_position where, const char *format, ...);
GS_PRINTF(3, 0)
bool gs_error_at_v(gs_error *error, gs_position where, const char *format, va_list values);

#endif
