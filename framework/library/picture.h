/* What a plugin says about a board, gathered for whoever draws it. The host's side of gs_canvas. */
#ifndef GS_LIBRARY_PICTURE_H
#define GS_LIBRARY_PICTURE_H

#include "loader/puzzle.h"

enum { GS_MAX_PICTURE_CELLS = 250000 };

typedef struct {
    uint8_t shape; /* a gs_shape */
    bool reached;  /* by a player */
    uint16_t group;
    char label[4];
} gs_tile;

/* Something that moves. */
typedef struct {
    size_t row, column;
    gs_tile tile;
} gs_piece;

typedef struct {
    size_t rows, columns;
    gs_tile *tiles; /* row by row; NULL if there is no picture */
    enum { GS_REACH_UNKNOWN, GS_REACH_PARTIAL, GS_REACH_EXACT } reach;
    gs_budget *budget;
} gs_picture;

/* Asks for the board, with memory from `budget`. Free the picture even on failure. */
bool gs_picture_make(gs_picture *picture, const gs_model *model, const gs_case_name *name,
                     gs_budget *budget, gs_error *error);
void gs_picture_free(gs_picture *picture);

/* These append gs_pieces: all those of the first start, or the boxes of one state and the players
 * of another. False if out of memory. */
bool gs_picture_start(gs_picture *picture, const gs_model *model, gs_buffer *pieces);
bool gs_picture_pieces(gs_picture *picture, const gs_model *model, const gs_word *boxes,
                       const gs_word *players, gs_buffer *pieces);

/* Finds the cells that a player can reach, by a bounded search of a model with every state. */
bool gs_picture_find_reach(gs_picture *picture, const gs_model *model, gs_query query,
                           gs_budget *budget, gs_error *error);

#endif
