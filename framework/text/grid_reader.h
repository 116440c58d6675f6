/* Reading grids for plugins, so that indentation, ragged rows, limits and the messages about them
 * are handled once. See grid.h for what a plugin sees. */
#ifndef GS_TEXT_GRID_READER_H
#define GS_TEXT_GRID_READER_H

#include "base/arena.h"
#include "text/reader.h"

#include <gridsearch/grid.h>

/* Whether a line is a comment. An indented ';' begins one too, unless it is among `tiles`. */
bool gs_is_comment(const gs_line *line, const char *tiles);

/* Allocates a grid of the size that it gives, and fills it. A size past the limits is an error at
 * `where`. */
bool gs_make_grid(gs_grid *grid, char fill, gs_position where, gs_arena *arena, gs_error *error);

/* Reads a grid of the size that it gives or, if that is 0, up to a blank line or a comment. */
bool gs_read_grid(gs_grid *grid, const char *tiles, bool ragged, gs_reader *reader,
                  gs_arena *arena);

#endif
