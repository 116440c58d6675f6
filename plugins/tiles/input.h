/* The callbacks of the tiles plugin that read its options and its input. */
#ifndef TILES_INPUT_H
#define TILES_INPUT_H

#include "tiles.h"

/* This is kept between the cases of a file. */
typedef struct {
    uint64_t last_line;  /* where the previous board began */
    bool is_numbered;    /* The previous board had its number before it. */
    bool is_on_one_line; /* This is about the board that is being read. */
} board_file;

enum { BOARD_OPTIONS = 2 };
extern const gs_option board_options[BOARD_OPTIONS];

bool configure_board(gs_host *host, void *instance);
bool read_board(gs_host *host, void *instance);
bool skip_board(gs_host *host, const void *instance);

#endif
