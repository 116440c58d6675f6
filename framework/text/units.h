/* This module handles numbers, sizes and durations as people write them. Each parser takes a whole
 * text, and returns false if the text has another form or its value is out of range. */
#ifndef GS_TEXT_UNITS_H
#define GS_TEXT_UNITS_H

#include "text/characters.h"

/* Reads digits, and returns where they end. Returns `text` itself if there are none, and NULL if
 * the number overflows. */
const char *gs_scan_number(const char *text, uint64_t *number);

bool gs_parse_number(const char *text, uint64_t *number);

/* Parses a size such as "65536", "512M" or "1.5GiB". The units are binary, and the size must be at
 * least one byte. */
bool gs_parse_size(const char *text, uint64_t *bytes);

/* Parses a duration such as "90", "1.5s", "250ms", "10m", "2h" or "1d". It must be more than
 * zero. */
bool gs_parse_duration(const char *text, double *seconds);

/* Returns the size in a form such as "1.5 GiB". */
gs_phrase gs_show_size(uint64_t bytes);

#endif
