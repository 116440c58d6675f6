/* Finds the boards of an XSB collection, and their titles, among the text that surrounds them. */
#ifndef SOKOBAN_XSB_H
#define SOKOBAN_XSB_H

#include "run_length.h"

typedef struct {
    char text[1024];
    bool is_declared; /* it came from a `Title:` line, which overrides other text */
} sk_title;

/* The reader keeps this state between levels. host->file must point to one. */
typedef struct {
    sk_title next_title; /* found while looking for the end of the previous level */
} sk_xsb_file;

/* Reads the next board into `decoded`, which must be empty, and names the case. Returns false at
 * the end of the file, if the input is invalid, or on failure. */
bool sk_xsb_read(gs_host *host, sk_decoded_board *decoded);

#endif
