#include "library/move_adapter.h"

#include "text/units.h"

enum { GROUPS = UINT16_MAX + 1 };

typedef struct {
    uint64_t player, row, column; /* each counted from 1 */
} destination;

/* Parses [PLAYER:] and then U, D, L or R in either case, or @ROW,COLUMN. */
static bool parse_move(const char *move, const gs_drawing *drawing, destination *to) {
    static const char letters[] = "UDLRudlr";
    static const int down[] = {-1, 1, 0, 0}, across[] = {0, 0, -1, 1};
    to->player = 1;
    if (strchr(move, ':') && (!(move = gs_scan_number(move, &to->player)) || *move++ != ':'))
        return false;
    gs_spot from;
    if (!*move || !gs_find_player(drawing, to->player - 1, &from)) return false;
    const char *letter = strchr(letters, *move);
    if (letter && !move[1]) {
        to->row = from.row + 1 + (uint64_t)down[(letter - letters) % 4];
        to->column = from.column + 1 + (uint64_t)across[(letter - letters) % 4];
        return true;
    }
    return *move == '@' && (move = gs_scan_number(move + 1, &to->row)) && *move == ',' &&
           gs_parse_number(move + 1, &to->column);
}

static bool picks_up(const gs_move_adapter *self, const gs_tile *tile) {
    size_t bit = GROUPS + (size_t)(tile - self->picture->tiles);
    if (tile->shape == GS_KEY) bit = (uint16_t)tile->group;
    else if (tile->shape != GS_SMALL_KEY && tile->shape != GS_ITEM) return false;
    if (gs_bit(self->taken, bit)) return false;
    gs_flip_bit(self->taken, bit);
    return true;
}

bool gs_adapt_move(gs_move_adapter *adapter, const char *move, gs_recorder *recorder) {
    const gs_picture *picture = adapter->picture;
    size_t words = (GROUPS + picture->rows * picture->columns) / 64 + 1;
    if (!adapter->taken) adapter->taken = gs_arena_alloc(&adapter->arena, words, sizeof(gs_word));
    if (!adapter->taken) return false;
    destination to;
    if (!parse_move(move, recorder->drawing, &to)) recorder->drawing->is_cut_short = true;
    if (recorder->drawing->is_cut_short) return true;
    gs_draw_move(&recorder->canvas, to.player - 1, to.row - 1, to.column - 1, GS_WALK);
    const gs_tile *tile = gs_picture_tile(picture, to.row - 1, to.column - 1);
    if (tile && picks_up(adapter, tile))
        gs_draw_pick_up(&recorder->canvas, to.row - 1, to.column - 1);
    return true;
}
