#include "text/source.h"

#include "text/characters.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

enum { CHUNK = 30000 };

gs_source gs_source_of(const char *name, const char *bytes, size_t size, gs_budget *budget) {
    return (gs_source){.name = name,
                       .descriptor = -1,
                       .memory = bytes,
                       .memory_size = size,
                       .undecoded = gs_buffer_in(budget)};
}

static bool cannot_read(const gs_source *source, gs_error *error) {
    return gs_error_at(error, (gs_position){source->name, 0, 0}, "%s",
                       errno == EISDIR ? "is a directory; expected a text file" : strerror(errno));
}

bool gs_source_open(gs_source *source, const char *name, gs_cluster *cluster, gs_budget *budget,
                    gs_error *error) {
    *source = gs_source_of(name, NULL, 0, budget);
    source->cluster = cluster;
    if (!gs_cluster_leads(cluster)) return true;
    source->descriptor = strcmp(name, "-") == 0 ? STDIN_FILENO : open(name, O_RDONLY | O_CLOEXEC);
    return source->descriptor >= 0 || cannot_read(source, error);
}

void gs_source_close(gs_source *source) {
    if (source->descriptor > STDIN_FILENO) close(source->descriptor);
    gs_buffer_free(&source->undecoded);
}

bool gs_source_is_terminal(const gs_source *source) {
    return source->descriptor >= 0 && isatty(source->descriptor);
}

static ssize_t read_waiting(int descriptor, char *room) {
    for (;;) {
        ssize_t size = read(descriptor, room, CHUNK);
        if (size >= 0 || (errno != EINTR && errno != EAGAIN)) return size;
        poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, -1);
    }
}

static bool read_bytes(gs_source *source, gs_buffer *bytes, gs_error *error) {
    char *room = gs_buffer_room(bytes, CHUNK);
    if (!room) return gs_error_no_memory(error);
    size_t size = 0;
    if (source->memory) {
        size = source->memory_size < CHUNK ? source->memory_size : CHUNK;
        memcpy(room, source->memory, size);
        source->memory += size;
        source->memory_size -= size;
    } else if (source->descriptor >= 0) {
        ssize_t got = read_waiting(source->descriptor, room);
        if (got < 0) return cannot_read(source, error);
        size = (size_t)got;
    }
    gs_cluster *cluster = source->cluster;
    if (cluster && !(cluster->broadcast(cluster, &size, sizeof size) &&
                     cluster->broadcast(cluster, room, size)))
        return gs_cluster_lost(error);
    bytes->size += size;
    source->ended = size == 0;
    return true;
}

static uint32_t unit_at(const gs_source *source, size_t at) {
    const unsigned char *bytes = (const unsigned char *)source->undecoded.data + at;
    bool big = source->encoding == GS_UTF16_BIG;
    return (uint32_t)bytes[!big] << 8 | bytes[big];
}

/* Leaves an unfinished character for the next time. */
static bool decode_utf16(gs_source *source, gs_buffer *text) {
    size_t size = source->undecoded.size, at = 0;
    char *room = gs_buffer_room(text, size / 2 * 3 + 4);
    if (!room) return false;
    for (; at + 2 <= size; at += 2) {
        uint32_t character = unit_at(source, at);
        bool leads = character >> 10 == 0xD800 >> 10;
        if (leads && at + 4 > size) break;
        if (leads && unit_at(source, at + 2) >> 10 == 0xDC00 >> 10) {
            at += 2;
            character = 0x10000 + (character % 1024 << 10) + unit_at(source, at) % 1024;
        } else if (character >> 11 == 0xD800 >> 11) character = GS_REPLACEMENT;
        room += gs_encode(character, room);
    }
    if (source->ended && at < size) room += gs_encode(GS_REPLACEMENT, room);
    text->size = (size_t)(room - (char *)text->data);
    source->undecoded.size -= at;
    memmove(source->undecoded.data, (char *)source->undecoded.data + at, size - at);
    return true;
}

bool gs_source_read(gs_source *source, gs_buffer *text, gs_error *error) {
    if (source->encoding == GS_UTF8) return read_bytes(source, text, error);
    if (source->encoding != GS_UNDECIDED)
        return read_bytes(source, &source->undecoded, error) &&
               (decode_utf16(source, text) || gs_error_no_memory(error));

    do {
        if (!read_bytes(source, text, error)) return false;
    } while (text->size < 2 && !source->ended);
    source->encoding = GS_UTF8;
    if (text->size < 2) return true;
    if (memcmp(text->data, "\xFF\xFE", 2) == 0) source->encoding = GS_UTF16_LITTLE;
    else if (memcmp(text->data, "\xFE\xFF", 2) == 0) source->encoding = GS_UTF16_BIG;
    else return true;
    gs_buffer_swap(text, &source->undecoded);
    return decode_utf16(source, text) || gs_error_no_memory(error);
}
