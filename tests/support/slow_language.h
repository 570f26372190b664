/* Random expressions, with a plain implementation of their meaning that shares no code with the
 * product: one case at a time, in GMP's rationals. */
#ifndef TESTS_SUPPORT_SLOW_LANGUAGE_H
#define TESTS_SUPPORT_SLOW_LANGUAGE_H

#include "tests/support/slow_game.h"

#include <gsl/gsl_rng.h>

/* Above this median of the last row over a, a layer is high. */
#define SLOW_THRESHOLD 0.21

typedef struct slow_term slow_term;

/* Writes its text to `out`. The result is for slow_term_free, which takes NULL. */
slow_term *slow_term_draw(const slow_game *g, domain_id over, bool is_condition, gsl_rng *rng,
                          FILE *out);
void slow_term_free(slow_term *t);

/* NaN if it has no value, and then `reason` says why. */
double slow_term_value(slow_term *t, const slow_case *c, missing_kind *reason);

#endif
