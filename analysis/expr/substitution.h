/* Reading a defined name: its definition is parsed in its place. */
#ifndef ANALYSIS_EXPR_SUBSTITUTION_H
#define ANALYSIS_EXPR_SUBSTITUTION_H

#include "analysis/expr/scanner.h"

/* The name, which starts at `at`, has been read. */
const node *parse_definition(parser *p, const expr_definition *d, size_t at);

#endif
