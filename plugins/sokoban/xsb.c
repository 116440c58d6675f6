#include "xsb.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#define BLANKS " \t"
#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
#define ROW_CHARACTERS SK_XSB_TILES SK_XSB_DIGITS "|()"

typedef enum {
    BLANK,
    TEXT,
    POSSIBLE_ROW, /* tiles but no wall: a row if it touches a board, and otherwise decoration */
    ROW           /* includes what may be a damaged row, so that it is refused, not skipped */
} line_kind;

/* ---- Telling rows from text ------------------------------------------------------------------ */

static bool is_made_of(const char *text, const char *characters) {
    return text[strspn(text, characters)] == '\0';
}

/* Returns whether the text starts with a field name, as in "Author: someone". */
static bool is_field(const char *text) {
    return strspn(text, LETTERS) >= 2 && text[strspn(text, LETTERS "-")] == ':';
}

/* Returns whether the text has two consecutive letters. Any non-ASCII character counts as a
 * letter. */
static bool has_word(const char *text) {
    for (int letters = 0; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        if (byte >= 0x80 && byte < 0xC0) continue;
        letters = byte >= 0xC0 || strchr(LETTERS, byte) ? letters + 1 : 0;
        if (letters == 2) return true;
    }
    return false;
}

/* Returns whether a '#' introduces a number, as in "#12" or "A # 3". In the run "3#2-" it does
 * not. */
static bool is_number_sign(const char *text, const char *sign) {
    if (sign > text && strchr(SK_XSB_DIGITS, sign[-1])) return false;
    return strspn(sign + 1 + strspn(sign + 1, BLANKS), SK_XSB_DIGITS) > 0;
}

static line_kind kind_without_wall(const char *text) {
    if (is_made_of(text, SK_XSB_TILES "\t")) return strchr(text, '@') ? ROW : POSSIBLE_ROW;
    /* Titles such as "12." and "1-2" would pass for runs of goals and floor. */
    if (!is_made_of(text, ROW_CHARACTERS) || !strpbrk(text, "@$*")) return TEXT;
    return strchr(text, '@') ? ROW : POSSIBLE_ROW;
}

static line_kind kind_of(const gs_line *line, bool follows_row) {
    const char *text = line->text + strspn(line->text, BLANKS);
    if (!*text) return BLANK;
    if (*text == ';' || is_field(text)) return TEXT;
    const char *first_wall = strchr(text, '#'), *last_wall = strrchr(text, '#');
    if (!first_wall) return kind_without_wall(text);
    if (first_wall == last_wall)
        return has_word(text) || is_number_sign(text, first_wall) ? TEXT : ROW;
    if (!has_word(text) || strchr(text, '|')) return ROW;
    bool starts_as_row = text + strspn(text, ROW_CHARACTERS) > first_wall;
    return follows_row && starts_as_row ? ROW : TEXT;
}

/* ---- Titles ---------------------------------------------------------------------------------- */

static void note_title(sk_title *title, const gs_line *line) {
    static const char key[] = "Title:";
    const char *text = line->text + strspn(line->text, BLANKS);
    bool is_comment = *text == ';';
    text += strspn(text, ";" BLANKS);
    bool is_declared = strncasecmp(text, key, strlen(key)) == 0;
    if (is_declared) text += strlen(key) + strspn(text + strlen(key), BLANKS);
    else if (title->is_declared || (!is_comment && is_field(text))) return;
    if (!*text) return;
    snprintf(title->text, sizeof title->text, "%s", text);
    title->is_declared = is_declared;
}

/* Reads the text directly below a board. If the text also touches the next board, it belongs to
 * that board, unless it has a `Title:` line and the current board has none. */
static void read_caption(gs_host *host, sk_title *title) {
    sk_title caption = {0};
    gs_line line;
    line_kind kind = BLANK;
    while (gs_read_line(host, &line) && (kind = kind_of(&line, false)) == TEXT)
        note_title(&caption, &line);
    bool touches_next = kind == ROW || kind == POSSIBLE_ROW;
    if (touches_next) gs_unread_line(host);
    if (touches_next && (title->is_declared || !caption.is_declared))
        ((sk_xsb_file *)host->file)->next_title = caption;
    else if (caption.is_declared || !title->text[0]) *title = caption;
}

/* ---- Boards ---------------------------------------------------------------------------------- */

/* Reads to the end of the next board. Returns false if there is none. */
static bool read_board(gs_host *host, sk_decoded_board *decoded, sk_title *title) {
    bool has_row = false;
    for (gs_line line; gs_read_line(host, &line);) {
        line_kind kind = kind_of(&line, has_row);
        if (kind == ROW || kind == POSSIBLE_ROW) {
            has_row |= kind == ROW;
            bool is_underline = !decoded->count && is_made_of(line.text, SK_XSB_FLOORS "\t");
            if (!is_underline && !sk_decode_line(host, decoded, &line)) return false;
        } else if (has_row) {
            gs_unread_line(host);
            return true;
        } else {
            decoded->count = decoded->rows = decoded->columns = 0;
            note_title(title, &line);
        }
    }
    if (gs_stopped(host)) return false;
    if (!has_row && host->case_number == 1) return gs_reject(host, 0, "a board, with walls of '#'");
    return has_row;
}

bool sk_xsb_read(gs_host *host, sk_decoded_board *decoded) {
    sk_xsb_file *file = host->file;
    sk_title title = file->next_title;
    file->next_title = (sk_title){0};
    if (!read_board(host, decoded, &title)) return false;
    read_caption(host, &title);
    gs_name_case(host, decoded->symbols[0].line, title.text[0] ? title.text : NULL);
    return !gs_stopped(host);
}
