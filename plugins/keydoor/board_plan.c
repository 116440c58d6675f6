#include "board_plan.h"

/* Where the guarantee says nothing, these keep the search of a case short. */
enum { MOST_THINGS = 8, MOST_KEYS = 12, MOST_CRATES = 2, MOST_PLAYERS = 3 };

static bool is_same(kd_set a, kd_set b) {
    return a.words[0] == b.words[0] && a.words[1] == b.words[1];
}

static kd_set named(const kd_rulebook *book, const char *name) {
    return kd_find_name((kd_names *)&book->names, name, strlen(name))->symbols;
}

/* Lists a set in the order of the config. Returns "" for an empty one. */
static const char *list_of(const kd_rulebook *book, kd_board_plan *self, kd_set symbols) {
    char *list = self->text + self->text_used;
    for (const char *symbol = book->symbols + 1; *symbol; symbol++)
        if (kd_set_has(symbols, (size_t)*symbol) && self->text_used + 2 < sizeof self->text)
            self->text[self->text_used++] = *symbol;
    if (self->text_used + 1 < sizeof self->text) self->text_used++;
    return list;
}

/* Returns the rule for a set, which is added if it is new, or NULL if it is empty. */
static gs_tile_rule *rule_for(const kd_rulebook *book, kd_board_plan *self, kd_set symbols,
                              uint64_t most) {
    size_t index = 0;
    while (index < self->plan.rule_count && !is_same(self->rule_symbols[index], symbols)) index++;
    if (index < self->plan.rule_count) return &self->rules[index];
    const char *tiles = list_of(book, self, symbols);
    if (!*tiles || index == KD_CHARACTERS) return NULL;
    self->rule_symbols[self->plan.rule_count++] = symbols;
    self->rules[index] = (gs_tile_rule){.tiles = tiles, .most = most};
    return &self->rules[index];
}

/* Takes up the parts of the guarantee that a plan can express. The rest is met by trying again. */
static void follow_guarantee(const kd_rulebook *book, kd_board_plan *self,
                             const kd_expression *condition) {
    gs_tile_rule *rule;
    if (condition->operation == KD_AND) {
        follow_guarantee(book, self, condition->operands[0]);
        follow_guarantee(book, self, condition->operands[1]);
    }
    if (condition->operation == KD_WALLED) self->plan.flags |= GS_BOARD_WALLED;
    if (condition->operation == KD_SERIAL &&
        (rule = rule_for(book, self, condition->symbols, GS_ANY_NUMBER)))
        rule->flags |= GS_TILES_SERIAL;
    bool is_negated = condition->operation == KD_NOT;
    const kd_expression *test = is_negated ? condition->operands[0] : condition;
    if (test->operation != KD_LESS && (test->operation != KD_EQUAL || is_negated)) return;
    bool is_left = test->operands[0]->operation == KD_COUNT;
    const kd_expression *count = test->operands[!is_left], *bound = test->operands[is_left];
    if (count->operation != KD_COUNT || bound->operation != KD_NUMBER || bound->number < 0 ||
        !(rule = rule_for(book, self, count->symbols, GS_ANY_NUMBER)))
        return;
    uint64_t number = (uint64_t)bound->number;
    if (test->operation == KD_EQUAL) rule->least = rule->most = number;
    else if (is_left != is_negated) rule->most = number - (!is_negated && number);
    else rule->least = number + !is_negated;
    if (rule->most < rule->least) rule->most = rule->least;
}

static void plan_starts(const kd_rulebook *book, kd_board_plan *self) {
    bool has_several = book->starts == KD_ANY || book->starts == KD_ALL || book->starts == KD_FIRST;
    gs_tile_rule *rule = rule_for(book, self, book->start_symbols, has_several ? MOST_PLAYERS : 1);
    if (rule) rule->least = 1, rule->flags = GS_TILES_START;
}

/* A tile that sends the player on needs exactly its targets. */
static void plan_kind(const kd_rulebook *book, kd_board_plan *self, kd_set symbols,
                      const kd_tile_kind *kind) {
    bool is_target = false;
    for (size_t i = 0; i < book->kind_count; i++) is_target |= book->kinds[i].sends_to == kind;
    rule_for(book, self, symbols,
             is_target       ? 1U + (kind->sends_to == kind)
             : kind->becomes ? MOST_THINGS
                             : GS_ANY_NUMBER);
}

void kd_plan_board(const kd_rulebook *book, kd_board_plan *self) {
    kd_set floors = book->floor_symbols, done = kd_union(book->start_symbols, book->crate_symbols);
    /* A row of spaces would be a blank line, so a space is used only where there is no other floor.
     */
    if (kd_set_has(floors, ' ') && !is_same(floors, (kd_set){{UINT64_C(1) << ' ', 0}}))
        gs_flip_bit(floors.words, ' ');
    for (size_t i = 0; kd_set_is_empty(floors) && i < book->kind_count; i++)
        if (book->kinds[i].name && !book->kinds[i].entry.needs)
            floors = named(book, book->kinds[i].name);
    *self = (kd_board_plan){.plan = {sizeof(gs_board_plan), .rules = self->rules}};
    self->plan.floors = list_of(book, self, kd_set_is_empty(floors) ? book->start_symbols : floors);
    self->plan.walls = list_of(book, self, named(book, "wall"));
    self->plan.keys = list_of(book, self, named(book, "keys"));
    self->plan.doors = list_of(book, self, named(book, "doors"));
    plan_starts(book, self);
    gs_tile_rule *exits = rule_for(book, self, named(book, "exit"), GS_ANY_NUMBER);
    if (exits) exits->least = 1;
    rule_for(book, self, named(book, "keys"), MOST_KEYS);
    rule_for(book, self, book->crate_symbols, MOST_CRATES);
    done = kd_union(
        kd_union(done, floors),
        kd_union(book->floor_symbols, kd_union(named(book, "wall"), named(book, "doors"))));
    for (const kd_name *name = book->names.names; name < book->names.names + book->names.count;
         name++) {
        kd_set left = {{name->symbols.words[0] & ~done.words[0],
                        name->symbols.words[1] & ~done.words[1]}},
               first = left;
        if (name->is_tile && !kd_set_is_empty(left))
            plan_kind(book, self, left, book->kind_of[kd_set_take(&first)]);
    }
    if (book->layout.guarantee) follow_guarantee(book, self, book->layout.guarantee);
}
