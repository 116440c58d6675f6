/* The host's side of gs_host. It is the same table for configure, read and prepare; the fields
 * below say which of its services are open, and what they act on. */
#ifndef GS_LOADER_SERVICES_H
#define GS_LOADER_SERVICES_H

#include "loader/settings.h"
#include "text/reader.h"

/* Where a case stands in its file. */
typedef struct {
    const char *file;
    uint64_t number, line;
    gs_buffer title; /* a text, if its size is not 0 */
} gs_case_name;

typedef struct {
    gs_host host;
    const gs_plugin *plugin;
    const gs_settings *settings;
    gs_error *error;

    gs_arena *arena;    /* for gs_alloc */
    gs_reader *reader;  /* only during read */
    gs_case_name *name; /* NULL during configure */
    bool preparing;     /* then a lack of memory is a limit, not an error */
    double deadline;
    gs_stop stopped;
} gs_services;

gs_services gs_services_for(const gs_plugin *plugin, const gs_settings *settings, gs_error *error);

/* Sets the error for a broken contract. Returns false. */
bool gs_services_fault(gs_services *services, const char *how);

#endif
