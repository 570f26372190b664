/* Constants to more digits than a double has. */
#ifndef ANALYSIS_EXPR_PRECISE_H
#define ANALYSIS_EXPR_PRECISE_H

#include "common/error.h"

#include <mpfr.h>

/* An expression with no variables, to at least 120 decimals. `is_rational` may be NULL. */
bool precise_constant(const char *text, mpfr_t value, bool *is_rational, error *err);

#endif
