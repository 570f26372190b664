/* Closed forms: rationals, radicals (p + q*sqrt(r))/s, and roots of cubics. Each number is listed
 * once, in reduced form, as the simplest kind that it is. */
#ifndef ANALYSIS_EXPLORE_IDENTIFY_FORMS_H
#define ANALYSIS_EXPLORE_IDENTIFY_FORMS_H

#include "common/range.h"
#include "common/text.h"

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
    FORM_QUADRATIC, /* a radical that is beyond the bounds for radicals, but has a small polynomial
                     */
    FORM_CUBIC,
    FORM_KINDS
} form_kind;

typedef struct {
    form_kind kind;
    int64_t terms[4]; /* p, s; or p, q, r, s; or the coefficients from x^3 down */
    double value;
} form;

typedef void form_visitor(void *context, const form *f);

/* Visits the forms with a value from `low` to `high`, which should be about 1 apart at most. */
void forms_each(const form_bounds *bounds, double low, double high, form_visitor *visit,
                void *context);

/* The product of its integers' sizes, each plus one. Its logarithm is about its length in digits.
 */
double form_size(const form *f);

/* The same measure for a user's expression. */
double form_size_of_text(const char *text);

/* Rationals and radicals come out as expressions that chomp can read. */
short_text form_text(const form *f);

const char *form_kind_name(form_kind kind);

/* The fraction nearest to x with a denominator up to the bound. */
form form_best_rational(double x, uint32_t max_denominator);

#endif
