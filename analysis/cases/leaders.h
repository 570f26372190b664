/* The cases with the greatest values of an expression, in memory for a few times as many as are
 * wanted. Values are compared exactly. Ties keep their order, and cases with no value come last.
 *
 * A case cannot be looked at once its block has passed. So each one that may yet be among the
 * leaders is encoded at once, and only those bytes are kept. */
#ifndef ANALYSIS_CASES_LEADERS_H
#define ANALYSIS_CASES_LEADERS_H

#include "analysis/cases/listed_values.h"
#include "analysis/query/query.h"
#include "analysis/stats/fraction.h"

enum { MOST_LEADERS = 1000000 };

typedef struct {
    fraction key;            /* NaN if it has no value */
    struct long_key *digits; /* where the key is no small fraction */
    uint64_t place;          /* among the cases that were kept, in their own order */
    buffer bytes;
    /* The encoder refused the case, and `bytes` is its message. That matters only if it leads. */
    bool is_refused;
} leader;

typedef struct {
    leader *items;
    size_t count, capacity;
    uint64_t places;
    /* The first `wanted` are in order, so that a newcomer must beat the last of them. */
    bool has_bar;
} leader_list;

/* Zero all but the first four. */
typedef struct {
    size_t wanted;   /* 0 for all the cases, which must then be at most MOST_LEADERS */
    const expr *key; /* NULL to make every case a tie */
    const listed_values *values;
    case_encoder *encode; /* may be NULL */
    leader_list all;      /* in order, after leaders_find */
    bool is_complete;     /* there is no key, and the first `wanted` cases have come */
    /* The bar of `all`, by which the batches save work. When they see it changes no result. */
    _Atomic double bar;
} leaders;

case_consumer leaders_consumer(leaders *l);

/* Runs the query that has that consumer, as far as is needed. */
bool leaders_find(leaders *l, query *q, error *err);
void leaders_clear(leaders *l);

#endif
