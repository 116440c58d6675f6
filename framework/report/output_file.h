/* This module writes the files that the user asks for, such as a picture. Each is written in one
 * step at the end of a run, so a run that fails leaves the old file as it was. */
#ifndef GS_REPORT_OUTPUT_FILE_H
#define GS_REPORT_OUTPUT_FILE_H

#include "base/error.h"

#include <stdio.h>

/* Checks in advance that the file can be written. Returns false if it cannot. */
bool gs_output_check(const char *path, gs_error *error);

/* Refuses to write over a file that the run reads. `input` is its path, or "-" for standard input.
 */
bool gs_output_spares(const char *path, const char *input, gs_error *error);

/* Replaces the file with what `write` puts on a stream. `write` returns false if it failed. */
bool gs_output_save(const char *path, bool (*write)(const void *context, FILE *stream),
                    const void *context, gs_error *error);

#endif
