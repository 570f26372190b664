/* A value that one pass has computed for a later one to read. There may be one for every case, so
 * the usual kind, a small fraction, takes no memory of its own. */
#ifndef ANALYSIS_EXPR_STORED_H
#define ANALYSIS_EXPR_STORED_H

#include "analysis/expr/ball.h"
#include "analysis/expr/expr.h"

#include <gmp.h>
#include <math.h>

/* With neither a denominator nor a long value, it is *rough*: only its ball is known. */
typedef struct {
    ball value;              /* NaN if it is missing, and then `reason` says why */
    double denominator;      /* as in number.h; or 0 */
    struct real *long_value; /* any other fraction, or an irrational to 512 bits; owned, or NULL */
    missing_kind reason;
} stored_value;

static inline stored_value stored_missing(missing_kind reason)
{
    return (stored_value){.value = {NAN, 0}, .reason = reason};
}

static inline bool stored_is_rough(const stored_value *v)
{
    return v->denominator == 0 && !v->long_value;
}

bool stored_is_exact(const stored_value *v);

/* Both parts are whole, and below FRACTIONS_BELOW. */
stored_value stored_fraction(double numerator, double denominator);

/* The truth is within `radius` of `mid`, and a radius of 0 makes the value exact. */
bool stored_init(stored_value *v, const mpq_t mid, double radius, error *err);
bool stored_init_real(stored_value *v, const struct real *from, error *err);
bool stored_copy(stored_value *v, const stored_value *from, error *err);
void stored_clear(stored_value *v);

/* Keeps its ball alone. */
void stored_make_rough(stored_value *v);

/* About how much memory its long value takes; 0 if it has none. */
double stored_extra_bytes(const stored_value *v);

/* Like strcmp. Neither may be missing, and a rough value is taken for the middle of its ball. */
int stored_compare(const stored_value *x, const stored_value *y);

/* `into` is initialised. */
void stored_to_real(const stored_value *v, struct real *into);

/* The value of `e` in the i-th case alone, by exact arithmetic. */
bool expr_evaluate_one_stored(const expr *e, const expr_block *cases, size_t i, stored_value *v,
                              error *err);

/* The value of `e` in each case. Clear them all even after a failure. */
bool expr_evaluate_stored(const expr *e, const expr_block *cases, stored_value *values, error *err);

#endif
