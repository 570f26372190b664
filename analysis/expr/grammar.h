#ifndef ANALYSIS_EXPR_GRAMMAR_H
#define ANALYSIS_EXPR_GRAMMAR_H

#include "analysis/expr/scanner.h"

/* An expression, with nothing after it. */
rule parse_whole_text;

#endif
