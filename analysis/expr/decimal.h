/* Decimals and the numbers of number.h as GMP rationals. Each `value` is initialised. */
#ifndef ANALYSIS_EXPR_DECIMAL_H
#define ANALYSIS_EXPR_DECIMAL_H

#include "analysis/expr/number.h"

#include <gmp.h>

/* The decimal with which `text` starts. */
void decimal_to_rational(const char *text, mpq_t value);

/* `n` must not be missing. */
void number_to_rational(const expr_number *n, mpq_t value);

#endif
