/* A plugin written for version 1 of the ABI, which calls every service. Never edit it: it stands
 * for the plugins that users have compiled.
 *
 * A case is a line with the cost of a step into '~', then a board. With -DGATED it counts the cells
 * reached instead, where '~' is passable only once 'a' was found. */
#include <gridsearch/grid.h>

typedef struct {
    gs_grid grid, spare;
    size_t start;
    uint64_t cost;
} marsh;

static const gs_option options[] = {
    {"marsh.extra", GS_OPTION_NUMBER, NULL, "0", "Added to the cost."}};

static bool configure(gs_host *host, void *instance) {
    uint64_t extra = ((marsh *)instance)->cost = gs_option_value(host, "marsh.extra")->number;
    return extra < 10 || gs_fail_option(host, "marsh.extra", 0, "expected less than %d", 10);
}

static bool read_marsh(gs_host *host, void *instance) {
    marsh *self = instance;
    gs_line line;
    uint64_t cost;
    if (!gs_next_case(host) || !gs_read_line(host, &line)) return false;
    if (line.text[0] == '0') return gs_reject(host, 0, "a cost");
    gs_unread_line(host);
    if (!gs_read_numbers(host, &cost, 1, "COST") ||
        !gs_grid_read_sized(host, &self->grid, "#.~a@>"))
        return false;
    self->cost += cost;
    gs_name_case(host, line.number,
                 ++*(uint64_t *)host->file == host->case_number ? "Marsh" : NULL);
    return gs_grid_new(host, &self->spare, 1, 1, '.') &&
           gs_grid_find_one(host, &self->grid, '@', "start", &self->start);
}

static bool prepare(gs_host *host, void *instance) {
    const marsh *self = instance;
    gs_free(host, gs_alloc(host, 4, 4));
    gs_space space = {gs_bits_for(self->grid.cells), self->grid.cells, 0, 8, GS_WEIGHTED};
#ifdef GATED
    space.gate_count = 1;
    space.flags = 0;
#endif
    *host->space = space;
    return !gs_stopped(host);
}

static char tile_at(const void *instance, gs_word cell) {
    return ((const marsh *)instance)->grid.tiles[cell];
}

static void starts(const void *instance, gs_sink *out) {
    for (int repeat = 0; repeat < 5000; repeat++) gs_emit(out, ((const marsh *)instance)->start);
}

static void expand(const void *instance, const gs_word *state, gs_sink *out) {
    const marsh *self = instance;
    gs_word *next = out->scratch;
    GS_EACH_DIRECTION(direction) {
        *next = gs_grid_step(&self->grid, *state, direction);
        gs_emit_if(out, !strchr("#~", tile_at(self, *next)), *next);
#ifdef GATED
        if (tile_at(self, *state) == 'a') gs_open_gate(out, 0);
        for (int repeat = 0; repeat < 500; repeat++)
            gs_emit_gated_if(out, tile_at(self, *next) == '~', next, 0);
#else
        if (tile_at(self, *next) == '~') gs_emit_weighted(out, next, self->cost);
#endif
    }
}

#ifdef GATED
#define ACCEPTS counts
#define ACCEPTED ".~a@>"
#else
#define ACCEPTS is_goal
#define ACCEPTED ">"
#endif

static bool accepts(const void *instance, const gs_word *state) {
    return strchr(ACCEPTED, tile_at(instance, *state));
}

static uint64_t rank(const void *instance, const gs_word *state) {
    return ((const marsh *)instance)->grid.cells - 1 - *state;
}

static uint64_t lower_bound(const void *instance, const gs_word *state, void *scratch) {
    return *(uint64_t *)scratch = !accepts(instance, state);
}

static void move_text(const void *instance, const gs_word *from, const gs_word *to, uint64_t cost,
                      gs_text *out) {
    (void)cost;
    gs_grid_print_move(&((const marsh *)instance)->grid, *from, *to, out);
}

static void draw_board(const void *instance, gs_canvas *canvas) {
    const gs_grid *grid = &((const marsh *)instance)->grid;
    if (gs_grid_draw_begin(grid, "#", canvas)) gs_grid_draw_tiles(grid, "a", GS_KEY, canvas);
}

static void draw_state(const void *instance, const gs_word *state, gs_canvas *canvas) {
    gs_grid_draw(&((const marsh *)instance)->grid, *state, GS_PLAYER, canvas);
}

GS_PLUGIN(.name = "marsh", .options = options, .option_count = 1, .instance_size = sizeof(marsh),
          .file_size = sizeof(uint64_t), .configure = configure, .read = read_marsh,
          .prepare = prepare, .starts = starts, .expand = expand, .ACCEPTS = accepts, .rank = rank,
          .lower_bound = lower_bound, .move_text = move_text, .draw_board = draw_board,
          .draw_state = draw_state);
