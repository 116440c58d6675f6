/* template: a gridsearch plugin. Walk from '@' to '>' in the fewest moves; a key opens the doors of
 * its letter. Change the rules below into your own, and run `make check` as you go.
 *
 * man gridsearch-tutorial builds a plugin step by step, and man 3 gridsearch-plugin is the
 * reference. This file is both C and C++. */
#include <gridsearch/generate.h>
#include <gridsearch/grid.h>

#define KEYS "abc"
#define DOORS "ABC"

/* A state is all that changes in play, as a number: here the cell, and below it a bit for each key.
 */
enum { KEY_BITS = 3 };

static size_t cell_of(gs_word state) { return state >> KEY_BITS; }
static gs_word keys_of(gs_word state) { return state % (1 << KEY_BITS); }

/* The instance is all that does not change. The host gives each case a zeroed one. */
typedef struct {
    gs_grid grid;
    size_t start;
    gs_word pocket; /* the keys that fit in it */
} level;

/* A config or --set can change these. */
static const gs_option options[] = {
    {"rules.pocket", GS_OPTION_NUMBER, NULL, "3", "How many keys can be carried."},
};

/* Reads one case, and says how large its states are. False at the end, or after an error. */
static bool read_level(gs_host *host, void *instance) {
    level *self = (level *)instance;
    if (!gs_grid_read_next(host, &self->grid, "#.@>" KEYS DOORS)) return false;
    self->pocket = gs_option_value(host, "rules.pocket")->number;
    host->space->index_count = self->grid.cells << KEY_BITS; /* every state is below this */
    host->space->state_bits = gs_bits_for(host->space->index_count);
    return gs_grid_find_one(host, &self->grid, '@', "start", &self->start);
}

static void starts(const void *instance, gs_sink *out) {
    gs_emit(out, ((const level *)instance)->start << KEY_BITS);
}

/* The rules: emits every state that is one move away. The host removes those seen before. */
static void expand(const void *instance, const gs_word *state, gs_sink *out) {
    const level *self = (const level *)instance;
    GS_EACH_DIRECTION(direction) {
        size_t cell = gs_grid_step(&self->grid, cell_of(*state), direction);
        char tile = self->grid.tiles[cell];
        gs_word keys = keys_of(*state);
        if (tile == '#') continue;
        if (strchr(DOORS, tile) && !(keys >> (tile - 'A') & 1)) continue;
        if (strchr(KEYS, tile) && (gs_word)__builtin_popcountll(keys) < self->pocket)
            keys |= (gs_word)1 << (tile - 'a');
        gs_emit(out, cell << KEY_BITS | keys);
    }
}

static bool is_goal(const void *instance, const gs_word *state) {
    return ((const level *)instance)->grid.tiles[cell_of(*state)] == '>';
}

/* The rest is optional. This one gives --route and --softlocks... */
static void move_text(const void *instance, const gs_word *from, const gs_word *to, uint64_t cost,
                      gs_text *out) {
    (void)cost;
    gs_grid_print_move(&((const level *)instance)->grid, cell_of(*from), cell_of(*to), out);
}

/* ...this one names states, for --hardest, --graph and --check-plugin... */
static void state_text(const void *instance, const gs_word *state, gs_text *out) {
    gs_grid_print_cell(&((const level *)instance)->grid, cell_of(*state), out);
    for (int key = 0; key < KEY_BITS; key++)
        if (keys_of(*state) >> key & 1) gs_print(out, ", key %c", KEYS[key]);
}

/* ...these three give --draw... */
static void draw_board(const void *instance, gs_canvas *canvas) {
    const gs_grid *grid = &((const level *)instance)->grid;
    if (!gs_grid_draw_begin(grid, "#", canvas)) return;
    gs_grid_draw_tiles(grid, ">", GS_EXIT, canvas);
    gs_grid_draw_tiles(grid, KEYS, GS_KEY, canvas);
    gs_grid_draw_tiles(grid, DOORS, GS_DOOR, canvas);
}

static void draw_state(const void *instance, const gs_word *state, gs_canvas *canvas) {
    gs_grid_draw(&((const level *)instance)->grid, cell_of(*state), GS_PLAYER, canvas);
}

static void draw_step(const void *instance, const gs_word *from, const gs_word *to, uint64_t cost,
                      gs_canvas *canvas) {
    (void)cost;
    bool picks_up = keys_of(*to) != keys_of(*from);
    gs_grid_draw_move(&((const level *)instance)->grid, cell_of(*to), picks_up, canvas);
}

/* ...and this one gives --generate and --stress. The host varies the board, and shrinks it. */
static bool generate(gs_host *host, const void *instance, gs_choices *choices, gs_text *out) {
    (void)host, (void)instance;
    static const gs_tile_rule rules[] = {{"@", 1, 1, GS_TILES_START}, {">", 1, 3, 0}};
    static const gs_board_plan plan = {sizeof plan, 1,   20,   1,     20,    0,
                                       ".",         "#", KEYS, DOORS, rules, 2};
    gs_print_board(out, gs_choose_board(choices, &plan));
    return true;
}

GS_PLUGIN(.name = "template", .summary = "a small key and door puzzle",
          .input = "Rows of # . @ > a-c A-C, with blank lines between levels.\n",
          .example = "@.A.>\n.####\n..a\n", .options = options,
          .option_count = sizeof options / sizeof *options, .instance_size = sizeof(level),
          .read = read_level, .starts = starts, .expand = expand, .is_goal = is_goal,
          .move_text = move_text, .state_text = state_text, .draw_board = draw_board,
          .draw_state = draw_state, .draw_step = draw_step, .skip_case = gs_skip_to_blank_line,
          .generate = generate);
