#include "analysis/stats/long_terms.h"

#include "common/system/memory.h"

#include <stdlib.h>

static bool is_within_limit(const mpq_t x)
{
    return mpz_sizeinbase(mpq_numref(x), 2) + mpz_sizeinbase(mpq_denref(x), 2) <=
           LONG_TERMS_MOST_BITS;
}

bool long_terms_have_room(const long_terms *t, const mpq_t term)
{
    return is_within_limit(term) && t->count < LONG_TERMS_MOST_LISTED &&
           (t->count == 0 || is_within_limit(t->items[0]));
}

bool long_terms_list(long_terms *t, const mpq_t term, error *err)
{
    if (!memory_reserve(&t->items, &t->capacity, t->count + 1, sizeof(mpq_t), err)) return false;
    mpq_init(t->items[t->count]);
    mpq_set(t->items[t->count++], term);
    t->is_sorted = false;
    return true;
}

bool long_terms_sum(long_terms *t, const mpq_t term, error *err)
{
    if (t->count == 0) return long_terms_list(t, term, err);
    mpq_add(t->items[0], t->items[0], term);
    return true;
}

bool long_terms_keep_extreme(long_terms *t, const mpq_t term, int sign, error *err)
{
    if (t->count == 0) return long_terms_list(t, term, err);
    const int order = mpq_cmp(term, t->items[0]);
    if (sign > 0 ? order > 0 : order < 0) mpq_set(t->items[0], term);
    return true;
}

static int by_value(const void *x, const void *y)
{
    return mpq_cmp(x, y);
}

static void set_to_kth(mpq_t value, order_statistics *o, uint64_t k)
{
    const fraction f = order_kth(o, k);
    fraction_to_mpq(&f, value);
}

/* Bisects for how many of the k + 1 smallest are listed terms. The k-th is then the greater of the
 * last of those and the last of the others. */
void long_terms_kth(long_terms *t, order_statistics *others, uint64_t other_count, uint64_t k,
                    mpq_t value)
{
    if (t->count > 0 && !t->is_sorted) qsort(t->items, t->count, sizeof(mpq_t), by_value);
    t->is_sorted = true;
    uint64_t least = k + 1 - MIN(k + 1, other_count), most = MIN(k + 1, t->count);
    while (least < most) {
        const uint64_t middle = least + (most - least) / 2;
        set_to_kth(value, others, k - middle);
        if (mpq_cmp(t->items[middle], value) < 0)
            least = middle + 1;
        else
            most = middle;
    }
    const bool has_other = least <= k;
    if (has_other) set_to_kth(value, others, k - least);
    if (least > 0 && (!has_other || mpq_cmp(t->items[least - 1], value) > 0))
        mpq_set(value, t->items[least - 1]);
}

void long_terms_clear(long_terms *t)
{
    for (size_t i = 0; i < t->count; i++)
        mpq_clear(t->items[i]);
    free(t->items);
    *t = (long_terms){0};
}
