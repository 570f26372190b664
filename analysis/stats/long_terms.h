/* Exact totals of fractions that are too long for fraction.h, such as decimals of 17 digits. They
 * are kept beside the totals of the other terms, and joined to those at the end. */
#ifndef ANALYSIS_STATS_LONG_TERMS_H
#define ANALYSIS_STATS_LONG_TERMS_H

#include "analysis/stats/order.h"

/* The limits of a term or a sum, and of a list. */
enum { LONG_TERMS_MOST_BITS = 4096, LONG_TERMS_MOST_LISTED = 2000000 };

/* Zero-initialise, and fill it by just one of the three functions below. */
typedef struct {
    size_t count, capacity;
    mpq_t *items;
    bool is_sorted;
} long_terms;

/* Whether one more term would be within the limits. */
bool long_terms_have_room(const long_terms *t, const mpq_t term);

/* The first two keep a single item: the sum, or the term that is greatest when multiplied by
 * `sign`. The third keeps every term. */
bool long_terms_sum(long_terms *t, const mpq_t term, error *err);
bool long_terms_keep_extreme(long_terms *t, const mpq_t term, int sign, error *err);
bool long_terms_list(long_terms *t, const mpq_t term, error *err);

/* The k-th smallest, from 0, of the listed terms and the `other_count` others together. There must
 * be more than k. `value` is initialised. */
void long_terms_kth(long_terms *t, order_statistics *others, uint64_t other_count, uint64_t k,
                    mpq_t value);

void long_terms_clear(long_terms *t);

#endif
