/* The bytes of a file, of standard input or of a text in memory, as UTF-8. In a cluster, rank 0
 * reads a file and every rank receives it. */
#ifndef GS_TEXT_SOURCE_H
#define GS_TEXT_SOURCE_H

#include "base/buffer.h"
#include "parallel/cluster.h"

typedef struct {
    const char *name;
    gs_cluster *cluster;
    int descriptor; /* -1 if this process has none */
    const char *memory;
    size_t memory_size;
    enum { GS_UNDECIDED, GS_UTF8, GS_UTF16_LITTLE, GS_UTF16_BIG } encoding;
    gs_buffer undecoded;
    bool ended;
} gs_source;

/* The name, which must outlast the source, is a path or "-". Close the source even on failure. */
bool gs_source_open(gs_source *source, const char *name, gs_cluster *cluster, gs_budget *budget,
                    gs_error *error);
gs_source gs_source_of(const char *name, const char *bytes, size_t size, gs_budget *budget);
void gs_source_close(gs_source *source);

bool gs_source_is_terminal(const gs_source *source);

/* Waits for more, and appends what there is, which may be nothing. Sets `ended` at the end. */
bool gs_source_read(gs_source *source, gs_buffer *text, gs_error *error);

#endif
