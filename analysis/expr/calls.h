#ifndef ANALYSIS_EXPR_CALLS_H
#define ANALYSIS_EXPR_CALLS_H

#include "analysis/expr/scanner.h"

/* A word, and its arguments if it has any: a name, a function or an aggregate. */
rule parse_word, parse_quoted_name;

#endif
