#include "report/json.h"

#include "model/state_text.h"
#include "report/plain.h"
#include "text/characters.h"

#include <jansson.h>
#include <limits.h>
#include <stdlib.h>

/* Every function that makes a value gives NULL if out of memory, and takes NULL as that. */

static json_t *with(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) == 0) return object;
    json_decref(object);
    return NULL;
}

static json_t *extended(json_t *array, json_t *value) {
    if (json_array_append_new(array, value) == 0) return array;
    json_decref(array);
    return NULL;
}

static json_t *number(uint64_t value) { return json_integer((json_int_t)value); }

/* Bytes that are not UTF-8 become U+FFFD. */
static json_t *string(const char *text, size_t size) {
    char *valid = malloc(3 * size + 1);
    if (!valid) return NULL;
    size_t kept = 0;
    for (size_t at = 0, length; at < size; at += length) {
        uint32_t character = gs_decode(text + at, &length);
        kept += gs_encode(character == GS_NOT_UTF8 ? GS_REPLACEMENT : character, valid + kept);
    }
    json_t *value = json_stringn(valid, kept);
    free(valid);
    return value;
}

/* A long route is mostly the same few moves, so those of one letter share their value. */
static json_t *moves_of(const gs_way *way) {
    json_t *moves = json_array(), *letters[UCHAR_MAX + 1] = {NULL};
    const char *move = way->moves.size ? way->moves.data : "";
    for (size_t length = 0; moves && (length = gs_next_move(&move, length));) {
        json_t **letter = &letters[(unsigned char)*move];
        json_t *value = length == 1 && *letter ? json_incref(*letter) : string(move, length);
        if (length == 1) *letter = value;
        moves = extended(moves, value);
    }
    return moves;
}

static json_t *softlock_of(const gs_way *way) {
    if (!way->found) return json_null();
    return with(with(json_object(), "moves", number(way->cost)), "route", moves_of(way));
}

static json_t *layers_of(const gs_buffer *layers) {
    json_t *list = json_array();
    const gs_depth_count *layer = layers->data;
    for (size_t i = 0; list && i < GS_COUNT(*layers, gs_depth_count); i++)
        list = extended(
            list, extended(extended(json_array(), number(layer[i].depth)), number(layer[i].count)));
    return list;
}

static json_t *share_of(const gs_share *share) {
    json_t *object = with(json_object(), "states", number(share->states));
    object = with(object, "peak_memory", number(share->peak_memory));
    return with(object, "bytes_sent", number(share->bytes_sent));
}

static json_t *stats_of(const gs_answer *answer) {
    const gs_result *result = &answer->result;
    json_t *stats = with(json_object(), "states", number(result->states));
    stats = with(stats, "transitions", number(result->transitions));
    stats = with(stats, "depth", number(result->depth));
    stats = with(stats, "backend", json_string(result->backend));
    stats = with(stats, "threads", number(result->threads));
    stats = with(stats, "seconds", json_real(answer->seconds));
    stats = with(stats, "peak_memory", number(answer->peak_memory));
    if (!answer->ranks) return stats;
    json_t *shares = json_array();
    for (unsigned rank = 0; rank < answer->ranks; rank++)
        shares = extended(shares, share_of(&result->shares[rank]));
    return with(with(stats, "ranks", number(answer->ranks)), "shares", shares);
}

static json_t *common_fields(const gs_answer *answer) {
    static const char *const statuses[] = {[GS_SOLVED] = "solved",
                                           [GS_NO_SOLUTION] = "unsolvable",
                                           [GS_COUNTED] = "counted",
                                           [GS_EXPLORED] = "explored",
                                           [GS_STOPPED] = "limit"};
    const gs_case_name *name = answer->name;
    const gs_result *result = &answer->result;
    json_t *object = with(json_object(), "file", string(name->file, strlen(name->file)));
    object = with(object, "case", number(name->number));
    object = with(object, "line", number(name->line));
    if (name->title.size)
        object = with(object, "title", string(name->title.data, name->title.size));
    object = with(object, "status", json_string(statuses[result->verdict]));
    object = with(object, "answer",
                  result->verdict == GS_STOPPED       ? json_null()
                  : result->verdict == GS_NO_SOLUTION ? json_integer(-1)
                                                      : number(result->answer));
    return with(object, "states", number(result->states));
}

/* Jansson does not pass on every failure of a callback, so they are noted here. */
typedef struct {
    gs_buffer text;
    bool failed;
} writer;

/* Only printable ASCII is written, so no title can act on a terminal. Jansson lets DEL through. */
static int collect(const char *text, size_t size, void *context) {
    writer *line = context;
    for (const char *del; (del = memchr(text, '\x7F', size)); text = del + 1) {
        line->failed |= !gs_buffer_print(&line->text, "%.*s\\u007F", (int)(del - text), text);
        size -= (size_t)(del + 1 - text);
    }
    line->failed |= !gs_buffer_append(&line->text, text, size);
    return line->failed ? -1 : 0;
}

bool gs_print_json(const gs_answer *answer, const gs_question *question, const gs_buffer *layers,
                   bool with_stats) {
    json_t *object = common_fields(answer);
    if (answer->result.verdict == GS_STOPPED)
        object = with(object, "limit", json_string(gs_limit_name(answer->result.stop)));
    else {
        if (question->route && answer->route.found)
            object = with(object, "route", moves_of(&answer->route));
        if (answer->sought_softlock)
            object = with(object, "softlock", softlock_of(&answer->softlock));
    }
    if (layers) object = with(object, "layers", layers_of(layers));
    if (with_stats) object = with(object, "stats", stats_of(answer));

    gs_budget budget = {0};
    writer line = {.text = gs_buffer_in(&budget)};
    bool made = object &&
                json_dump_callback(object, collect, &line,
                                   JSON_ENSURE_ASCII | JSON_REAL_PRECISION(6)) == 0 &&
                !line.failed;
    if (made) {
        fwrite(line.text.data, 1, line.text.size, stdout);
        putchar('\n');
    }
    json_decref(object);
    gs_buffer_free(&line.text);
    return made;
}
