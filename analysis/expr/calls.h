#ifndef ANALYSIS_EXPR_CALLS_H
#define ANALYSIS_EXPR_CALLS_H

#include "analysis/expr/scanner.h"

/* A word, and its arguments if it has any: a name, a function or an aggregate. */
rule parse_word, parse_quoted_name;

/* Whether a word of an expression is that name. */
bool word_is_spelt(const char *word, const char *name);

/* Whether it has a meaning in every domain: a function, an operator or a constant. */
bool word_is_reserved(const char *word);

#endif
