/* Finds the boards of an XSB collection, and their titles, among the text that surrounds them. */
#ifndef SOKOBAN_XSB_H
#define SOKOBAN_XSB_H

#include "run_length.h"

typedef struct {
    char text[1024];
    bool is_declared; /* by a `Title:` line, which outranks other text */
} sk_title;

/* What host->file must hold. */
typedef struct {
    sk_title next_title; /* met while looking for the end of the level before */
} sk_xsb_file;

/* Reads the next board into an empty sketch, and names the case. False at the end of the file, or
 * after a refusal or a failure. */
bool sk_xsb_read(gs_host *host, sk_decoded_board *decoded);

#endif
