#include "polarity.h"

/* These say what harms the player: a rise in an expression's value, a fall, or either. */
enum { RISE = 1, FALL = 2, EITHER = 3 };

typedef struct {
    kd_ranger *range_of;
    const void *rules;
    kd_uses *harmful;
} finder;

static int opposite(int harm) { return harm == EITHER ? EITHER : EITHER - harm; }

static void note_value(const finder *self, const kd_expression *expression, int harm);

/* Only for a value that is never negative does a rise never turn true into false. */
static void note_truth(const finder *self, const kd_expression *expression, int harm) {
    note_value(self, expression, self->range_of(self->rules, expression).least < 0 ? EITHER : harm);
}

/* An equality is a comparison if one side can never pass the other. */
static void note_equality(const finder *self, const kd_expression *const *sides, int harm) {
    kd_interval left = self->range_of(self->rules, sides[0]),
                right = self->range_of(self->rules, sides[1]);
    int of_left = left.most <= right.least   ? harm
                  : right.most <= left.least ? opposite(harm)
                                             : EITHER;
    note_value(self, sides[0], of_left);
    note_value(self, sides[1], opposite(of_left));
}

static void note_value(const finder *self, const kd_expression *expression, int harm) {
    const kd_expression *const *operands = expression->operands;
    kd_operator operation = expression->operation;
    switch (operation) {
    case KD_NOT: note_truth(self, operands[0], opposite(harm)); return;
    case KD_EQUAL: note_equality(self, operands, harm); return;
    case KD_AND:
    case KD_OR:
        note_truth(self, operands[0], harm);
        note_truth(self, operands[1], harm);
        return;
    case KD_LESS:
    case KD_SUBTRACT:
    case KD_ADD:
    case KD_MIN:
    case KD_MAX:
        note_value(self, operands[0], operation == KD_LESS ? opposite(harm) : harm);
        note_value(self, operands[1], operation == KD_SUBTRACT ? opposite(harm) : harm);
        return;
    default: break;
    }
    if ((operation == KD_COUNTER || operation == KD_ENTERED) && harm == FALL) return;
    if (operation == KD_REMAINING && harm == RISE) return;
    kd_add_uses(self->harmful, expression);
}

void kd_note_harm(const kd_expression *condition, kd_ranger *range_of, const void *rules,
                  kd_uses *harmful) {
    if (condition) note_truth(&(finder){range_of, rules, harmful}, condition, FALL);
}
