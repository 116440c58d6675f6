#include "ranges.h"

#include "evaluate.h"

#include <inttypes.h>

/* A counter that may reach this has no bound. */
#define UNBOUNDED (INT64_C(1) << 40)

enum { ROUNDS = 4 };

/* These are the conditions that are known to hold, innermost first. */
typedef struct guard {
    const kd_expression *condition;
    const struct guard *next;
} guard;

typedef struct {
    const kd_game *game;
    const guard *guards;
    kd_set changed; /* Effects have set these counters since the guards were tested. */
    kd_interval cost;
    const kd_expression *fault;
    const kd_progress *progress; /* NULL stands for anything that the level allows. */
    int direction;
} scope;

static kd_interval range_in(scope *self, const kd_expression *expression);

static int64_t least_of(int64_t a, int64_t b) { return a < b ? a : b; }
static int64_t most_of(int64_t a, int64_t b) { return a < b ? b : a; }

static kd_interval hull(kd_interval a, kd_interval b) {
    return (kd_interval){least_of(a.least, b.least), most_of(a.most, b.most)};
}

static kd_interval truth(bool is_always, bool is_never) {
    return (kd_interval){is_always, !is_never};
}

/* ---- Expressions */

static bool is_counter(const kd_expression *expression, int64_t counter) {
    return expression->operation == KD_COUNTER && expression->number == counter;
}

/* Narrows a counter's range by a condition that compares the counter itself with something. */
static void narrow(const scope *self, const kd_expression *condition, bool holds, int64_t counter,
                   kd_interval *range) {
    const kd_expression *left = condition->operands[0], *right = condition->operands[1];
    kd_operator operation = condition->operation;
    if (!kd_set_has(condition->uses.counters, (size_t)counter)) return;
    if (operation == KD_COUNTER && holds) range->least = most_of(range->least, 1);
    if (operation == KD_COUNTER && !holds) range->most = 0;
    if (operation == KD_NOT) narrow(self, left, !holds, counter, range);
    if (operation == (holds ? KD_AND : KD_OR)) {
        narrow(self, left, holds, counter, range);
        narrow(self, right, holds, counter, range);
    }
    if ((operation != KD_LESS && operation != KD_EQUAL) ||
        is_counter(left, counter) == is_counter(right, counter))
        return;
    bool is_left = is_counter(left, counter);
    kd_interval other =
        range_in(&(scope){.game = self->game, .cost = self->cost}, is_left ? right : left);
    other = (kd_interval){least_of(other.least, UNBOUNDED), most_of(other.most, -1)};
    if (operation == KD_LESS && is_left == holds)
        range->most = least_of(range->most, other.most - holds);
    else if (operation == KD_LESS) range->least = most_of(range->least, other.least + holds);
    else if (holds)
        *range =
            (kd_interval){most_of(range->least, other.least), least_of(range->most, other.most)};
    else range->least += other.least == other.most && other.least == range->least;
}

static kd_interval counter_range(const scope *self, int64_t counter) {
    const kd_counter_field *field = &self->game->counters[counter];
    if (!kd_set_has(self->game->live_counters, (size_t)counter) ||
        (self->progress && !kd_set_has(self->progress->touched, (size_t)counter)))
        return (kd_interval){field->start, field->start};
    kd_interval range = {0, field->most};
    if (kd_set_has(self->changed, (size_t)counter)) return range;
    for (const guard *each = self->guards; each; each = each->next)
        narrow(self, each->condition, true, counter, &range);
    return (kd_interval){range.least, most_of(range.least, range.most)};
}

static kd_interval range_if(scope *self, const kd_expression *condition, bool holds,
                            const kd_expression *expression) {
    kd_expression opposite = {KD_NOT, .operands = {condition}, .uses = condition->uses};
    guard inner = {holds ? condition : &opposite, self->guards};
    self->guards = &inner;
    kd_interval range = range_in(self, expression);
    self->guards = inner.next;
    return range;
}

/* `and`, `or` and `if` do not evaluate an operand that cannot matter. */
static kd_interval choice_range(scope *self, const kd_expression *expression) {
    const kd_expression *const *operands = expression->operands;
    kd_interval test = range_in(self, operands[0]), then = {0}, otherwise = {0};
    if (!kd_is_never(test))
        then = expression->operation == KD_OR ? (kd_interval){1, 1}
                                              : range_if(self, operands[0], true, operands[1]);
    if (!kd_is_always(test) && expression->operation != KD_AND)
        otherwise =
            range_if(self, operands[0], false, operands[expression->operation == KD_IF ? 2 : 1]);
    kd_interval range = kd_is_never(test)    ? otherwise
                        : kd_is_always(test) ? then
                                             : hull(then, otherwise);
    return expression->operation == KD_IF ? range : truth(kd_is_always(range), kd_is_never(range));
}

static kd_interval arithmetic_range(scope *self, const kd_expression *expression) {
    kd_operator operation = expression->operation;
    kd_interval a = range_in(self, expression->operands[0]),
                b = range_in(self, expression->operands[1]);
    bool is_safe = (operation != KD_DIVIDE && operation != KD_MODULO) || kd_is_always(b);
    kd_interval range = {INT64_MAX, INT64_MIN};
    for (int corner = 0; is_safe && corner < 4; corner++) {
        int64_t value;
        is_safe = kd_calculate(operation, corner & 1 ? a.most : a.least,
                               corner & 2 ? b.most : b.least, &value);
        range = hull(range, (kd_interval){value, value});
    }
    if (!is_safe && !self->fault) self->fault = expression;
    if (!is_safe) return (kd_interval){INT64_MIN, INT64_MAX};
    if (operation == KD_EQUAL)
        return truth(a.least == a.most && b.least == b.most && a.least == b.least,
                     a.most < b.least || b.most < a.least);
    if (operation == KD_MODULO)
        return b.least > 0 ? (kd_interval){0, b.most - 1} : (kd_interval){b.least + 1, 0};
    /* The greater of a number and its negation is how abs() is written. */
    const kd_expression *second = expression->operands[1];
    if (operation == KD_MAX && second->operation == KD_SUBTRACT &&
        second->operands[1] == expression->operands[0])
        range.least = most_of(range.least, 0);
    return range;
}

static int64_t count_within_reach(const scope *self, kd_set symbols) {
    if (!self->progress) return kd_count_of(&self->game->level, symbols);
    int64_t count = 0;
    KD_EACH(symbol, symbols) count += self->progress->reached[symbol];
    return count;
}

/* Tiles that are joined count as one, so only a kind that is wholly out of reach is sure to remain.
 */
static int64_t least_remaining(const scope *self, kd_set symbols) {
    int64_t count = 0;
    if (!self->progress) return 0;
    KD_EACH(symbol, kd_intersection(symbols, self->game->level.present)) {
        uint32_t reached = self->progress->reached[symbol];
        count += kd_kind_of(self->game, symbol)->joins ? !reached
                                                       : self->game->level.counts[symbol] - reached;
    }
    return count;
}

static kd_interval range_in(scope *self, const kd_expression *expression) {
    const kd_level *level = &self->game->level;
    int64_t rows = level->inputs[KD_ROWS], columns = level->inputs[KD_COLUMNS];
    kd_interval values = {level->least_value, level->most_value}, operand;
    switch (expression->operation) {
    case KD_NUMBER:
    case KD_INPUT:
    case KD_COUNT: {
        int64_t value = kd_evaluate(&(kd_view){.level = level}, expression);
        return (kd_interval){value, value};
    }
    case KD_COUNTER: return counter_range(self, expression->number);
    case KD_ROW: return (kd_interval){1, rows};
    case KD_COLUMN: return (kd_interval){1, columns};
    case KD_VALUE_AT:
        range_in(self, expression->operands[0]), range_in(self, expression->operands[1]);
        return values;
    case KD_VALUE:
    case KD_PREVIOUS: return values;
    case KD_DIRECTION: return (kd_interval){self->direction, self->direction ? self->direction : 4};
    case KD_DISTANCE: return (kd_interval){0, 2000 * (rows + columns)};
    case KD_COST: return self->cost;
    case KD_AT_EXIT: return (kd_interval){0, !self->progress || self->progress->is_exit_reached};
    case KD_ENTERED: return (kd_interval){0, count_within_reach(self, expression->symbols)};
    case KD_REMAINING:
        return (kd_interval){least_remaining(self, expression->symbols),
                             kd_count_of(level, expression->symbols)};
    case KD_COVERED:
        return (kd_interval){0,
                             self->game->crate_count ? kd_count_of(level, expression->symbols) : 0};
    case KD_ON: return (kd_interval){0, count_within_reach(self, expression->symbols) > 0};
    case KD_NOT:
        operand = range_in(self, expression->operands[0]);
        return truth(kd_is_never(operand), kd_is_always(operand));
    case KD_IF:
    case KD_AND:
    case KD_OR: return choice_range(self, expression);
    default: return arithmetic_range(self, expression);
    }
}

kd_interval kd_range_of(const kd_game *game, const kd_expression *expression) {
    return range_in(&(scope){.game = game}, expression);
}

kd_interval kd_range_within(const kd_game *game, const kd_progress *progress, int direction,
                            const kd_expression *expression) {
    return range_in(&(scope){.game = game, .progress = progress, .direction = direction},
                    expression);
}

/* ---- Rules */

static void add_use(kd_use *uses, size_t *count, kd_use use) {
    if (use.rule->needs || use.rule->does || use.rule->cost) uses[(*count)++] = use;
}

size_t kd_list_uses(const kd_game *game, kd_use *uses) {
    const kd_rulebook *book = game->level.book;
    size_t count = 0;
    for (size_t i = 0; i < book->move_count; i++)
        add_use(uses, &count, (kd_use){&book->moves[i].rule, .is_of_move = true});
    if (game->crate_count) add_use(uses, &count, (kd_use){&book->push, .is_of_move = true});
    KD_EACH(symbol, game->level.present) {
        const kd_tile_kind *kind = book->kind_of[symbol], *after = kind->becomes;
        int64_t cells = game->level.counts[symbol];
        add_use(uses, &count, (kd_use){&kind->entry, .times = after && !kind->fills ? cells : 0});
        if (after) add_use(uses, &count, (kd_use){.rule = &after->entry});
        if (!game->crate_count) continue;
        add_use(uses, &count, (kd_use){&kind->landing, .times = kind->fills ? cells : 0});
        if (after) add_use(uses, &count, (kd_use){.rule = &after->landing});
    }
    return count;
}

/* A counter can be no more than the most that it is ever set to, plus all that can be added once.
 */
static int64_t bound_of(const kd_game *game, const kd_use *uses, size_t count, size_t counter,
                        kd_place *culprit) {
    int64_t most = game->counters[counter].start, added = 0;
    for (const kd_use *use = uses; use < uses + count; use++) {
        guard needs = {use->rule->needs, NULL};
        scope self = {.game = game, .guards = needs.condition ? &needs : NULL};
        for (const kd_effect *effect = use->rule->does; effect; effect = effect->next) {
            if (effect->counter == counter) {
                int64_t change = effect->change ? range_in(&self, effect->change).most : INT64_MAX;
                if (use->times && change > 0 && change < UNBOUNDED / use->times)
                    added += use->times * change;
                else if (change > 0) most = most_of(most, range_in(&self, effect->value).most);
                if (!culprit->option && most >= UNBOUNDED - added) *culprit = effect->value->place;
            }
            kd_set_add(&self.changed, effect->counter);
        }
    }
    return least_of(least_of(most, UNBOUNDED) + added, UNBOUNDED);
}

static bool start_counter(gs_host *host, kd_game *game, size_t index) {
    const kd_counter *counter = &game->level.book->counters[index];
    kd_counter_field *field = &game->counters[index];
    const kd_expression *given[] = {counter->start, counter->cap};
    int64_t values[] = {0, UNBOUNDED};
    for (size_t i = 0; i < 2; i++) {
        if (!given[i]) continue;
        if (!kd_evaluate_once(host, (kd_view){.level = &game->level}, given[i], &values[i]))
            return false;
        bool is_heading = index == KD_HEADING && i == 0;
        if (values[i] < is_heading || values[i] >= (is_heading ? 5 : UNBOUNDED))
            return KD_FAIL(
                host, given[i]->place, "this is %" PRId64 " in case %" PRIu64 "; expected %s",
                values[i], game->level.case_number,
                is_heading ? "up, down, left or right" : "0 or more, and less than 2^40");
    }
    *field = (kd_counter_field){.start = least_of(values[0], values[1]), .most = values[1]};
    return true;
}

static bool bound_counters(gs_host *host, kd_game *game, const kd_use *uses, size_t count) {
    const kd_rulebook *book = game->level.book;
    for (size_t i = 0; i < book->counter_count; i++)
        if (!start_counter(host, game, i)) return false;
    for (const kd_use *use = uses; use < uses + count; use++)
        for (const kd_effect *effect = use->rule->does; effect; effect = effect->next)
            kd_set_add(&game->live_counters, effect->counter);
    if (book->has_heading) kd_set_add(&game->live_counters, KD_HEADING);

    /* One counter's bound may follow from another's, so each round can settle more of them. */
    bool is_settled = false;
    for (int round = 1; !is_settled; round++) {
        is_settled = true;
        KD_EACH(counter, game->live_counters) {
            kd_counter_field *field = &game->counters[counter];
            kd_place culprit = {0};
            if (counter == KD_HEADING || field->most <= 1) continue;
            field->most =
                least_of(field->most, bound_of(game, uses, count, (size_t)counter, &culprit));
            if (field->most == UNBOUNDED && round == ROUNDS)
                return KD_FAIL(host, culprit,
                               "this leaves the counter '%s' with no bound; expected a cap "
                               "for it, or a condition such as '%s < 10'",
                               book->counters[counter].name, book->counters[counter].name);
            is_settled &= field->most < UNBOUNDED;
        }
    }
    return true;
}

static bool check_scope(gs_host *host, const scope *self) {
    if (!self->fault) return true;
    bool divides = self->fault->operation == KD_DIVIDE || self->fault->operation == KD_MODULO;
    return KD_FAIL(host, self->fault->place,
                   "this may %s in case %" PRIu64 "; expected max() or min() to rule that out",
                   divides ? "divide by zero" : "overflow", self->game->level.case_number);
}

/* `costs` holds every cost that a move can have before this rule applies, and gains the rule's own.
 */
static bool check_rule(gs_host *host, kd_game *game, const kd_rule *rule, kd_interval *costs) {
    guard needs = {rule->needs, NULL};
    scope self = {.game = game, .cost = *costs};
    if (rule->needs && kd_is_never(range_in(&self, rule->needs))) return check_scope(host, &self);
    if (rule->needs) self.guards = &needs;
    kd_interval cost = rule->cost ? range_in(&self, rule->cost) : (kd_interval){1, 1};
    for (const kd_effect *effect = rule->does; effect; effect = effect->next) {
        range_in(&self, effect->value);
        kd_set_add(&self.changed, effect->counter);
    }
    if (!check_scope(host, &self)) return false;
    if (rule->cost && (cost.least < 0 || cost.most > UINT32_MAX))
        return KD_FAIL(
            host, rule->cost->place, "this cost may %s in case %" PRIu64 "; expected 0 to %" PRIu32,
            cost.least < 0 ? "be negative" : "overflow", game->level.case_number, UINT32_MAX);
    game->is_weighted |= cost.least != 1 || cost.most != 1;
    *costs = hull(*costs, cost);
    return true;
}

bool kd_find_bounds(gs_host *host, kd_game *game) {
    const kd_rulebook *book = game->level.book;
    kd_use uses[KD_MAX_USES];
    size_t count = kd_list_uses(game, uses);
    if (!bound_counters(host, game, uses, count)) return false;
    kd_interval costs = {1, 1};
    for (const kd_use *use = uses; use < uses + count; use++) {
        kd_interval own = costs;
        if (!check_rule(host, game, use->rule, use->is_of_move ? &costs : &own)) return false;
    }
    scope goal = {.game = game};
    range_in(&goal, book->goal);
    return check_scope(host, &goal);
}
