#include "base/error.h"

#include <inttypes.h>
#include <stdio.h>

bool gs_error_set(gs_error *error, gs_status status, const char *format, ...) {
    if (error->status != GS_OK) return false;
    va_list values;
    va_start(values, format);
    vsnprintf(error->text, sizeof error->text, format, values);
    va_end(values);
    error->status = status;
    return false;
}

bool gs_error_no_memory(gs_error *error) {
    return gs_error_set(error, GS_SYSTEM_FAILED, "out of memory");
}

bool gs_error_at_v(gs_error *error, gs_position where, const char *format, va_list values) {
    char cause[800];
    vsnprintf(cause, sizeof cause, format, values);
    if (!where.line) return gs_error_set(error, GS_BAD_INPUT, "%.4096s: %s", where.file, cause);
    return gs_error_set(error, GS_BAD_INPUT, "%.4096s:%" PRIu64 ":%" PRIu64 ": %s", where.file,
                        where.line, where.column, cause);
}

bool gs_error_at(gs_error *error, gs_position where, const char *format, ...) {
    va_list values;
    va_start(values, format);
    gs_error_at_v(error, where, format, values);
    va_end(values);
    return false;
}
