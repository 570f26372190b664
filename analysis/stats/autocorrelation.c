/* The mean is not known until the stream ends, so the raw sums of x[i]*x[i + k] are kept, and
 * the mean is taken out afterwards by expanding the product. The expansion needs the sum of all
 * values, and the first and last k of them, which have no partner. The same first and last
 * values give the products that straddle the seam when two pieces are joined. */
#include "analysis/stats/autocorrelation.h"

#include "common/invariant.h"
#include "common/system/memory.h"
#include "common/vectors.h"

#include <math.h>
#include <string.h>

enum { BATCH = 256, AT_ONCE = 4 };

bool lag_sums_init(lag_sums *s, uint32_t max_lag, error *err)
{
    const size_t lags = (size_t)max_lag + 2; /* differences look one further */
    double *storage = memory_array(3 * lags + BATCH, sizeof *storage, err);
    if (!storage) return false;
    /* The room before `tail` is where a batch is laid, so that it runs on into the past. */
    *s = (lag_sums){.lags = lags,
                    .products = storage,
                    .head = storage + lags,
                    .tail = storage + 2 * lags + BATCH};
    return true;
}

void lag_sums_clear(lag_sums *s)
{
    free(s->products);
    *s = (lag_sums){0};
}

/* Four values share each pass over `products`, which saves most of its loads and stores. */
WIDEST_VECTORS static void add_products(double *restrict products, size_t lags,
                                        const double *restrict x, size_t count)
{
    for (; count >= AT_ONCE; count -= AT_ONCE, x += AT_ONCE)
        for (size_t k = 0; k < lags; k++)
            products[k] += (x[0] * x[k] + x[1] * x[k + 1]) + (x[2] * x[k + 2] + x[3] * x[k + 3]);
    for (; count > 0; count--, x++)
        for (size_t k = 0; k < lags; k++)
            products[k] += x[0] * x[k];
}

void lag_sums_add(lag_sums *s, const double *values, size_t count)
{
    if (s->count == 0 && count > 0) s->origin = values[0];
    for (size_t size; (size = MIN(count, BATCH)); count -= size, values += size) {
        double *latest = s->tail;
        for (size_t i = 0; i < size; i++, s->count++) {
            *--latest = values[i] - s->origin;
            s->sum += *latest;
            if (s->count < s->lags) s->head[s->count] = *latest;
        }
        add_products(s->products, s->lags, latest, size);
        memmove(s->tail, latest, s->lags * sizeof *latest);
    }
}

/* What a sum of products at one lag becomes when `shift` is added to every value. `ends` is the
 * sum of the first `lag` values and the last `lag`. */
static double shifted(double products, double sum, double ends, double pairs, double shift)
{
    return products + shift * (2 * sum - ends) + shift * shift * pairs;
}

void lag_sums_join(lag_sums *s, const lag_sums *next)
{
    INVARIANT(s->lags == next->lags);
    if (s->count == 0) s->origin = next->origin;
    const double shift = next->origin - s->origin;
    const size_t known = (size_t)MIN(next->count, s->lags);
    double ends = 0;
    for (size_t k = 0; k < known; k++) {
        s->products[k] +=
            shifted(next->products[k], next->sum, ends, (double)(next->count - k), shift);
        ends += next->head[k] + next->tail[k];
        for (size_t lag = k + 1; lag < s->lags; lag++)
            s->products[lag] += (next->head[k] + shift) * s->tail[lag - k - 1];
        if (s->count + k < s->lags) s->head[s->count + k] = next->head[k] + shift;
    }
    memmove(s->tail + known, s->tail, (s->lags - known) * sizeof *s->tail);
    for (size_t k = 0; k < known; k++)
        s->tail[k] = next->tail[k] + shift;
    s->sum += next->sum + shift * (double)next->count;
    s->count += next->count;
}

static double covariance(const lag_sums *s, uint32_t lag)
{
    double ends = 0;
    for (size_t k = 0; k < lag; k++)
        ends += s->head[k] + s->tail[k];
    return shifted(s->products[lag], s->sum, ends, (double)(s->count - lag),
                   -s->sum / (double)s->count);
}

/* Padded with zeros, the stream's differences have sums that follow from its own. The padding adds
 * one difference at each end: the first is 0 because of the origin, and the last is taken off. */
static double covariance_of_differences(const lag_sums *s, uint32_t lag)
{
    const double *p = s->products, last = s->tail[0];
    const double padded = 2 * p[lag] - p[lag + 1] - p[lag ? lag - 1 : 1];
    const double products = padded + last * (lag ? s->tail[lag - 1] - s->tail[lag] : -last);
    const double count = (double)(s->count - 1), ends = s->head[lag] + last - s->tail[lag];
    return shifted(products, last, ends, count - lag, -last / count);
}

/* A variance that is tiny beside the raw sum is only rounding error: the stream is constant. */
static double normalised(const lag_sums *s, lag_function *sum, uint32_t lag)
{
    INVARIANT((size_t)lag + 1 < s->lags);
    if (s->count < (uint64_t)lag + 2 || !(sum(s, 0) > 1e-12 * s->products[0])) return NAN;
    return sum(s, lag) / sum(s, 0);
}

double autocorrelation(const lag_sums *s, uint32_t lag)
{
    return normalised(s, covariance, lag);
}

double autocorrelation_of_differences(const lag_sums *s, uint32_t lag)
{
    return normalised(s, covariance_of_differences, lag);
}

uint32_t lag_rank(const lag_sums *s, lag_function *r, uint32_t lag, uint32_t reach)
{
    uint32_t rank = 1;
    for (uint32_t other = lag > reach ? lag - reach : 1; other <= lag + reach; other++)
        rank += r(s, other) > r(s, lag);
    return rank;
}
