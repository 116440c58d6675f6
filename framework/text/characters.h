/* Text of unknown origin: decoding it, and making it safe to show. */
#ifndef GS_TEXT_CHARACTERS_H
#define GS_TEXT_CHARACTERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define GS_NOT_UTF8 UINT32_MAX
#define GS_REPLACEMENT 0xFFFD /* stands in for what is no character */
#define GS_BLANKS " \t"

/* The first character of a text that ends in NUL, and its length in bytes. A byte that begins no
 * valid character gives GS_NOT_UTF8 and 1. */
uint32_t gs_decode(const char *text, size_t *length);

/* Writes up to four bytes, and returns how many. */
size_t gs_encode(uint32_t character, char *bytes);

/* False for control characters, marks that change the direction of text, and what is no character.
 */
bool gs_is_printable(uint32_t character);

/* The column, from 1, of a byte offset. */
uint64_t gs_column(const char *text, size_t offset);

typedef struct {
    char text[48];
} gs_phrase;

/* The first character, for a message: 'x', 'é' (U+00E9), tab, byte 0xFF, end of line. */
gs_phrase gs_show_character(const char *text);

/* Writes text that cannot act on a terminal: what is not printable appears as \xNN. */
void gs_write_safely(FILE *stream, const char *text);

/* The edits that turn one name into the other, judged by their first 64 bytes. */
size_t gs_edit_distance(const char *a, const char *b);

#endif
