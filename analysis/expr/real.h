/* The numbers of the exact evaluator.
 *
 * A value is a GMP rational. One that has passed through an irrational function comes from MPFR at
 * 512 bits, and carries a radius of about 1e-150. Two values whose balls meet are a tie, and are
 * taken as equal, which is how sqrt(2)^2 == 2 holds.
 *
 * Values computed from short numbers do not come that close by accident, but those from long ones
 * can: sqrt(4^300 + 1) differs from 2^300 by less than its radius. So each value records its
 * height, the length of the longest number that it was computed from. A tie of too great a height
 * gives its result an infinite radius, and the evaluator then refuses the expression. */
#ifndef ANALYSIS_EXPR_REAL_H
#define ANALYSIS_EXPR_REAL_H

#include "analysis/expr/operation.h"

enum { REAL_PRECISION = 512, REAL_TRUSTED_HEIGHT = 160, REAL_MOST_BITS = 1 << 16 };

struct real {
    mpq_t mid;
    double radius;
    size_t height; /* in bits */
    bool missing;
    missing_kind reason;
    bool rough; /* it rests on an aggregate that is known to a double's digits only */
};

/* To an exact 0. */
void real_init(real *z);
void real_clear(real *z);

/* Takes the value and the height of x, which is neither missing nor rough. */
void real_set(real *z, const real *x);
void real_set_truth(real *z, bool holds);
void real_set_pi(real *z);

/* z is missing if x or y is, for the weightier of their reasons. */
void real_inherit_missing(real *z, const real *x, const real *y);

/* Gives z the height and the roughness of a value computed from x and y. */
void real_inherit_history(real *z, const real *x, const real *y);

/* Of the numerator and the denominator together. */
size_t real_bits(const real *x);
ball real_ball(const real *x);
bool real_is_integer(const real *x);

/* Whether the ball is narrow enough to compute on with. */
bool real_is_narrow(const real *x);

/* Makes a value exactly a multiple of 1/2 if its ball holds one, since that is where comparisons,
 * floors and the edges of domains are. This is a tie. */
void real_snap(real *x);

/* Negative, 0 or positive, as x is below, tied with or above y. The tie counts against `result`. */
int real_compare(const real *x, const real *y, real *result);

/* One of MPFR's functions, of one operand or else of two. */
typedef struct {
    int (*unary)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
    int (*binary)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
    spread_rule *spread;
} real_function;

/* z = f(x, y), which is missing outside f's domain. False if z is too large or too small. */
bool real_apply(real_function f, const real *x, const real *y, real *z);

#endif
