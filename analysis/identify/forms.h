/* Closed forms: rationals, radicals (p + q*sqrt(r))/s, and roots of cubics. Each number is listed
 * once, in reduced form, as the simplest kind that it is. */
#ifndef ANALYSIS_IDENTIFY_FORMS_H
#define ANALYSIS_IDENTIFY_FORMS_H

#include "analysis/identify/measurement.h"

/* How far the search goes. */
typedef struct {
    uint32_t denominator; /* of a rational */
    uint32_t radical;     /* |p|, r and s in (p + q*sqrt(r))/s */
    uint32_t multiplier;  /* |q| there */
    uint32_t coefficient; /* of a polynomial */
    uint32_t degree;
} form_bounds;

typedef enum {
    FORM_RATIONAL,
    FORM_RADICAL,
    FORM_QUADRATIC, /* beyond the bounds for radicals, but with a small polynomial */
    FORM_CUBIC,
    FORM_KINDS
} form_kind;

typedef struct {
    form_kind kind;
    int64_t terms[4]; /* p, s; or p, q, r, s; or the coefficients from x^3 down */
    double value;
} form;

typedef struct {
    void (*visit)(void *context, const form *f);
    /* Whether a fraction of this size, or larger, could still matter. NULL for always. */
    bool (*wants)(const void *context, double size);
    void *context;
} form_visitor;

/* Each visits forms with a value from `low` to `high`. */
void forms_each_rational(const form_bounds *bounds, double low, double high,
                         const form_visitor *to);
void forms_each_irrational(const form_bounds *bounds, double low, double high,
                           const form_visitor *to);

/* The fractions are too many to visit, so they are counted: those p/q in lowest terms with p from
 * `first` to `last`. */
typedef struct {
    size_t count;
    int32_t signed_divisors[64]; /* the squarefree ones of q, with Moebius's sign */
} denominator;

denominator denominator_of(uint32_t q);
int64_t count_numerators(const denominator *q, int64_t first, int64_t last);

void form_precise(const form *f, mpfr_t value);

/* Its value less the target, to as many digits as that needs. */
double form_miss(const form *f, const measurement *target);

/* The largest f whose square divides x, which is positive. */
int64_t square_part(int64_t x);

/* The product of its integers' magnitudes, each plus one. The logarithm of that is about the number
 * of digits that it takes to write the form. */
double form_size(const form *f);

/* The same measure for a user's expression. */
double form_size_of_text(const char *text);

const char *form_kind_name(form_kind kind);

/* The fraction nearest to x with a denominator up to the bound. */
form form_best_rational(double x, uint32_t max_denominator);

#endif
