/* What the parts of the parser share: reading the text, pointing at a fault, and adding nodes.
 * Whatever returns a node returns NULL after a failure, and takes NULL operands as one. */
#ifndef ANALYSIS_EXPR_SCANNER_H
#define ANALYSIS_EXPR_SCANNER_H

#include "analysis/expr/operation.h"
#include "analysis/expr/reading.h"

typedef struct parser parser;
typedef const node *rule(parser *p);

struct parser {
    expr *e;
    const expr_vocabulary *names;
    const definition_list *definitions; /* may be NULL */
    const expr_definition *within;      /* the one whose text is being read, or NULL */
    rule *whole;                        /* the grammar's first rule, for the arguments of calls */
    rule *operand;                      /* and the rule for what a root sign covers */
    const char *typed;                  /* the text as it was given */
    const uint16_t *origin;             /* where each byte of e->text stands in that */
    size_t at;
    /* Where the latest number or bracket, the latest exponent or radicand, and the latest argument
     * without brackets ended. A product with no sign depends on these. */
    size_t factor_end, operand_end, argument_end;
    uint32_t nesting, calls; /* `calls` counts only look-ups and aggregates */
    const double *x;         /* the value of the name x, or NULL if there is no such name */
    error *err;
    reading *reading;
    bool is_typeset;    /* it is TeX or Mathematica, in which a space may stand for a product */
    const char *closer; /* the bracket that will end the innermost call */
    /* These two are of the innermost brackets. In a congruence, the word mod ends the right side.
     * Elsewhere it takes a remainder, and this is where it last did; or 0. */
    bool in_congruence;
    size_t remainder_at;
};

bool is_word_character(char c);

/* Moves past any spaces, and gives the text from there. */
const char *rest(parser *p);

/* Moves past the token if it is next. A word may be in any case. */
bool accept(parser *p, const char *token);

/* Where the text before `at` ends, without its spaces. */
size_t end_before(const parser *p, size_t at);

bool close_bracket(parser *p, const char *bracket);

/* Fails with a message and a caret under `at`. */
const node *reject(const parser *p, size_t at, const char *format, ...) PRINTF_LIKE(3, 4);

/* Explains what stands where an operator, or `wanted`, should. */
const node *reject_leftover(parser *p, const char *wanted);

/* Whatever TeX is left after respelling was not understood. It is refused before anything else, so
 * that no message blames what stands around it. */
const node *reject_unknown_tex(const parser *p, size_t at);

/* Applies a rule one level deeper. */
const node *nested(parser *p, rule *inner);

const node *add(parser *p, node n);

/* `op` is the spelling in an operation's row. */
const node *unary(parser *p, const char *op, size_t at, const node *x);
const node *binary(parser *p, const char *op, size_t at, const node *x, const node *y);

/* `n` gets a copy of the arguments. */
const node *add_with_arguments(parser *p, node n, const node *const *arguments, size_t count);

/* Passes a node on if it is a condition. */
const node *as_condition(const parser *p, size_t at, const node *n);

#endif
