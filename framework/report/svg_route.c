#include "report/svg_route.h"

#include "model/state_text.h"
#include "text/units.h"

#include <stdlib.h>

enum { JUMP = 4, LANES = 4, FIRST_LANE = 5, LANE_GAP = 4, ARROW_EVERY = 3 };

typedef struct {
    size_t row, column;
} spot;

typedef struct {
    spot from, to;
    size_t player;
    int direction;    /* or JUMP */
    int offset;       /* to the right of the middle */
    unsigned pick_up; /* its number, or 0 */
} step;

typedef struct {
    uint8_t passes[4];
    bool emptied;
} cell_use;

static const int across[] = {0, 0, -1, 1}, down[] = {-1, 1, 0, 0};
static const char *const player_colours[] = {GS_ROUTE_COLOUR, "#c026d3", "#0d9488", "#65a30d"};

static size_t step_count(const gs_trail *trail) { return GS_COUNT(trail->steps, step); }
static step *step_at(const gs_trail *trail, size_t index) {
    return (step *)trail->steps.data + index;
}

static size_t index_of(const gs_picture *picture, spot at) {
    return at.row * picture->columns + at.column;
}

/* ---- Tracing */

static bool parse_move(const gs_trail *trail, const char *move, size_t length, const spot *players,
                       step *parsed) {
    static const char letters[] = "UDLRudlr";
    uint64_t player = 1, row = 0, column = 0;
    const char *end = move + length;
    if (memchr(move, ':', length) && (!(move = gs_scan_number(move, &player)) || *move++ != ':'))
        return false;
    if (player - 1 >= trail->players || move == end) return false;
    *parsed = (step){.from = players[player - 1], .player = player - 1, .direction = JUMP};
    if (move + 1 == end && strchr(letters, *move)) {
        parsed->direction = (int)(strchr(letters, *move) - letters) % 4;
        parsed->to = (spot){parsed->from.row + (size_t)down[parsed->direction],
                            parsed->from.column + (size_t)across[parsed->direction]};
    } else if (*move == '@' && (move = gs_scan_number(move + 1, &row)) && *move == ',' &&
               gs_scan_number(move + 1, &column) == end)
        parsed->to = (spot){row - 1, column - 1};
    else return false;
    return parsed->to.row < trail->picture->rows && parsed->to.column < trail->picture->columns;
}

/* A second key of a kind already held is no pick-up. */
static bool picks_up(const gs_tile *tile, cell_use *use, gs_word *keys_held) {
    if (tile->shape == GS_KEY && !gs_bit(keys_held, tile->group)) {
        gs_flip_bit(keys_held, tile->group);
        return true;
    }
    bool was_there = !use->emptied && (tile->shape == GS_SMALL_KEY || tile->shape == GS_ITEM);
    use->emptied = true;
    return was_there;
}

static bool trace(gs_trail *trail, const char *move, spot *players, cell_use *uses) {
    const gs_picture *picture = trail->picture;
    gs_word keys_held[(UINT16_MAX + 1) / 64] = {0};
    unsigned pick_ups = 0;
    step next;
    for (size_t length = 0; (length = gs_next_move(&move, length));) {
        if (!parse_move(trail, move, length, players, &next)) {
            trail->is_trap = false;
            break;
        }
        players[next.player] = next.to;
        size_t at = index_of(picture, next.to);
        if (next.direction != JUMP)
            next.offset = FIRST_LANE + LANE_GAP * (uses[at].passes[next.direction]++ % LANES);
        if (picks_up(&picture->tiles[at], &uses[at], keys_held)) next.pick_up = ++pick_ups;
        if (!gs_buffer_append(&trail->steps, &next, sizeof next)) return false;
    }
    return true;
}

gs_trail gs_trail_of(gs_sheet *sheet, const gs_picture *picture, const gs_way *way, bool is_trap) {
    gs_trail trail = {picture, gs_buffer_in(sheet->text.budget), 0, is_trap};
    if (!way->found || !way->moves.size) return trail;
    gs_arena arena = {.budget = sheet->text.budget};
    size_t count = GS_COUNT(way->pieces, gs_piece);
    spot *players = gs_arena_alloc(&arena, count, sizeof *players);
    cell_use *uses = gs_arena_alloc(&arena, picture->rows * picture->columns, sizeof *uses);
    for (size_t i = 0; players && i < count; i++) {
        const gs_piece *piece = (const gs_piece *)way->pieces.data + i;
        if (piece->tile.shape == GS_PLAYER)
            players[trail.players++] = (spot){piece->row, piece->column};
    }
    if (!players || !uses || !trace(&trail, way->moves.data, players, uses))
        sheet->out_of_memory = true;
    gs_arena_free(&arena);
    return trail;
}

void gs_trail_free(gs_trail *trail) { gs_buffer_free(&trail->steps); }

/* ---- Drawing */

static long lane_x(const step *walk) { return walk ? -down[walk->direction] * walk->offset : 0; }
static long lane_y(const step *walk) { return walk ? across[walk->direction] * walk->offset : 0; }

static void print_point(gs_sheet *sheet, char command, spot at, long x, long y) {
    gs_sheet_print(sheet, "%c%ld %ld", command, gs_centre(at.column) + x, gs_centre(at.row) + y);
}

/* Joins the lane by which a cell is entered to the one by which it is left; either may be NULL. */
static void print_join(gs_sheet *sheet, spot at, const step *in, const step *out) {
    if (in && out && in->direction / 2 != out->direction / 2)
        print_point(sheet, 'L', at, lane_x(in) + lane_x(out), lane_y(in) + lane_y(out));
    else if (!in || !out || in->direction != out->direction || in->offset != out->offset) {
        if (in) print_point(sheet, 'L', at, lane_x(in), lane_y(in));
        if (out) print_point(sheet, in ? 'L' : 'M', at, lane_x(out), lane_y(out));
    }
}

/* Halfway along the curve that print_jump draws. */
static void print_jump_arrow(gs_sheet *sheet, const step *jump) {
    long x = gs_centre(jump->to.column) - gs_centre(jump->from.column);
    long y = gs_centre(jump->to.row) - gs_centre(jump->from.row);
    long span = labs(x) > labs(y) ? labs(x) + labs(y) / 2 : labs(y) + labs(x) / 2; /* roughly */
    if (!span) return;
    print_point(sheet, 'M', jump->from, x / 2 - y / 12, y / 2 + x / 12);
    gs_sheet_print(sheet, "l%ld %ld %ld %ldz", (-10 * x + 6 * y) / span, (-10 * y - 6 * x) / span,
                   -12 * y / span, 12 * x / span);
}

static void print_arrow(gs_sheet *sheet, const step *walk) {
    int x = across[walk->direction], y = down[walk->direction];
    print_point(sheet, 'M', walk->from, lane_x(walk) + x * (GS_CELL / 2L + 4),
                lane_y(walk) + y * (GS_CELL / 2L + 4));
    gs_sheet_print(sheet, "l%d %d %d %dz", -8 * x + 5 * y, -8 * y + 5 * x, -10 * y, -10 * x);
}

static void print_jump(gs_sheet *sheet, const step *jump) {
    long x = gs_centre(jump->to.column) - gs_centre(jump->from.column);
    long y = gs_centre(jump->to.row) - gs_centre(jump->from.row);
    print_point(sheet, 'M', jump->from, 0, 0);
    gs_sheet_print(sheet, "q%ld %ld %ld %ld", x / 2 - y / 6, y / 2 + x / 6, x, y);
}

/* Draws the steps from `first` up to `end`, which are all one player's. */
static void draw_stretch(gs_sheet *sheet, const step *first, const step *end, const char *colour,
                         int width) {
    gs_sheet_print(sheet,
                   "<g stroke='%s' stroke-width='%d' stroke-linejoin='round' "
                   "stroke-linecap='round' fill='none'><path d='",
                   colour, width);
    const step *in = NULL;
    for (const step *at = first; at < end; at++) {
        const step *out = at->direction == JUMP ? NULL : at;
        print_join(sheet, at->from, in, out);
        in = out;
    }
    print_join(sheet, end[-1].to, in, NULL);
    gs_sheet_print(sheet, "'/><path stroke-width='1' fill='%s' d='", colour);
    for (const step *at = first; at < end; at++)
        if (at->direction == JUMP) print_jump_arrow(sheet, at);
        else if ((at - first) % ARROW_EVERY == (end - first > 1)) print_arrow(sheet, at);
    gs_sheet_print(sheet, "'/><path stroke-dasharray='3 7' d='");
    for (const step *at = first; at < end; at++)
        if (at->direction == JUMP) print_jump(sheet, at);
    gs_sheet_print(sheet, "'/></g>\n");
}

void gs_draw_trail(gs_sheet *sheet, const gs_trail *trail, gs_legend *legend) {
    size_t count = step_count(trail);
    if (trail->is_trap && count) {
        count--;
        draw_stretch(sheet, step_at(trail, count), step_at(trail, count + 1), GS_FATAL_COLOUR, 6);
    }
    for (size_t first = 0, end; first < count; first = end) {
        size_t player = step_at(trail, first)->player;
        for (end = first; end < count && step_at(trail, end)->player == player; end++)
            if (step_at(trail, end)->direction == JUMP)
                gs_legend_note(legend, (gs_tile){.shape = GS_MARK_JUMP});
        const char *colour = player_colours[player % GS_LENGTH(player_colours)];
        draw_stretch(sheet, step_at(trail, first), step_at(trail, end),
                     trail->is_trap ? GS_TRAP_COLOUR : colour, 3);
        gs_legend_note(legend, (gs_tile){.shape = trail->is_trap ? GS_MARK_TRAP : GS_MARK_ROUTE});
    }
}

void gs_draw_trail_marks(gs_sheet *sheet, const gs_trail *trail, gs_legend *legend) {
    for (size_t i = 0; i < step_count(trail); i++) {
        const step *at = step_at(trail, i);
        if (trail->is_trap && i + 1 == step_count(trail)) {
            gs_tile fatal = {.shape = GS_MARK_FATAL};
            gs_draw_shape(sheet, gs_centre(at->to.column), gs_centre(at->to.row), &fatal);
            gs_legend_note(legend, fatal);
        }
        gs_tile order = {.shape = GS_MARK_ORDER};
        if (!at->pick_up || at->pick_up > 999) continue;
        snprintf(order.label, sizeof order.label, "%u", at->pick_up);
        gs_draw_badge(sheet, at->to.row, at->to.column, order, legend);
    }
}
