/* Numbers, sizes and durations as people write them. The parsers take a whole text, and return
 * false if it is anything else or out of range. */
#ifndef GS_TEXT_UNITS_H
#define GS_TEXT_UNITS_H

#include "text/characters.h"

/* Reads digits, and returns where they end: `text` itself if there are none, NULL on overflow. */
const char *gs_scan_number(const char *text, uint64_t *number);

bool gs_parse_number(const char *text, uint64_t *number);

/* "65536", "512M", "1.5GiB": binary units, and at least one byte. */
bool gs_parse_size(const char *text, uint64_t *bytes);

/* "90", "1.5s", "250ms", "10m", "2h", "1d": more than zero. */
bool gs_parse_duration(const char *text, double *seconds);

/* As "1.5 GiB". */
gs_phrase gs_show_size(uint64_t bytes);

#endif
