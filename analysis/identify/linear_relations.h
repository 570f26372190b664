/* Linear relations with small whole coefficients among limits that were estimated together.
 *
 * A relation *fits* if the interval of its left side holds a whole number. For random values, the
 * *chance* of that is the interval's width, whether or not the interval is right; or more, if small
 * summands cancel. So the chances of the relations tried add up to the number that fit by accident,
 * and an interval that is too narrow does no harm.
 *
 * A relation is the more surprising the smaller its chance times its *complexity*, the number of
 * relations as simple. Its *luck* is the sum of the chances of all that would be as surprising. So
 * random values give at most about STANDS_OUT_BELOW relations that stand out, on average. */
#ifndef ANALYSIS_IDENTIFY_LINEAR_RELATIONS_H
#define ANALYSIS_IDENTIFY_LINEAR_RELATIONS_H

#include "analysis/stats/joint.h"

enum { MOST_RELATED = 16, MOST_SUMMANDS = 8 };

/* A limit, its reciprocal, or the product of two. Limits are known by their places. */
typedef struct {
    enum { MONOMIAL_LIMIT, MONOMIAL_RECIPROCAL, MONOMIAL_PRODUCT } kind;
    size_t first, second;
} monomial;

typedef struct {
    size_t count;
    monomial monomials[MOST_SUMMANDS];
    int32_t coefficients[MOST_SUMMANDS];
    double constant;     /* which the sum equals; it is whole, and not negative */
    double miss, margin; /* the interval for the sum less the constant is miss +/- margin */
    double complexity, luck;
    bool stands_out;
} linear_relation;

typedef struct {
    double level;
    bool products;
    uint32_t most_coefficient;
    size_t effort; /* the size is bounded so that about this many sums are looked at */
} relation_bounds;

/* None follows from the others or contradicts them, so there are no more than there are limits. */
typedef struct {
    size_t count;
    linear_relation items[MOST_RELATED]; /* simplest first */
    size_t tried;
    double most_size;
} linear_relations;

bool linear_relations_find(linear_relations *found, const joint_limit *limits, size_t count,
                           relation_bounds bounds, error *err);

#endif
