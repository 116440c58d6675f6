/* Parses the values of a config: expressions, effects, and the words and marks around them. */
#ifndef LOCKS_PARSER_H
#define LOCKS_PARSER_H

#include "names.h"

enum { KD_MAX_NESTING = 32, KD_MAX_TERMS = 1000, KD_MAX_EFFECTS = 16 };

/* These say what an expression may depend on where it stands. */
enum {
    KD_IN_LEVEL = KD_USES_LEVEL,
    KD_IN_GOAL = KD_IN_LEVEL | KD_USES_STATE | KD_USES_CELL | KD_USES_VALUE,
    KD_IN_RULE = KD_IN_GOAL | KD_USES_DIRECTION | KD_USES_DISTANCE
};

/* An effect sets a counter. For += and -=, `change` is the amount that is added. */
typedef struct kd_effect {
    size_t counter;
    const kd_expression *value, *change;
    const struct kd_effect *next;
} kd_effect;

typedef struct {
    gs_host *host;
    kd_names *names;
    const char *option, *text, *at;
    unsigned allowed, depth;
    uint64_t line; /* if the text is from the input */
} kd_parser;

/* Begins to parse an option's value. The option's name must last for the run. */
kd_parser kd_parser_for(gs_host *host, kd_names *names, const char *option, unsigned allowed);

/* Skips blanks, and returns where the parser is then. */
kd_place kd_here(kd_parser *self);

/* Each of these skips blanks first. Those that parse report an error, and return false or NULL. */
bool kd_is_at_end(kd_parser *self);
bool kd_accept(kd_parser *self, const char *token);
bool kd_expect(kd_parser *self, const char *token);
bool kd_expect_end(kd_parser *self);
bool kd_refuse_here(kd_parser *self, const char *expected);
bool kd_parse_integer(kd_parser *self, int64_t least, int64_t most, int64_t *number);
const kd_name *kd_parse_tile(kd_parser *self);
const kd_expression *
kd_parse_term(kd_parser *self); /* a number, a name, or something in parentheses */
const kd_expression *kd_parse_expression(kd_parser *self);
const kd_effect *kd_parse_effects(kd_parser *self);

#endif
