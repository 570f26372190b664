#include "analysis/stats/distribution.h"

#include "analysis/stats/series.h"
#include "common/invariant.h"
#include "common/quantile.h"

#include <math.h>
#include <string.h>

typedef struct {
    double key, least, most;
    uint64_t count;
} bin;

/* The key is the value with the low bits of its mantissa cleared. So a bin is an interval, with
 * a width in proportion to its values, and a coarser bin is a union of finer ones. */
static bool add_bin(map *bins, uint32_t dropped_bits, bin more, error *err)
{
    uint64_t bits;
    memcpy(&bits, &more.least, sizeof bits);
    bits &= UINT64_MAX << dropped_bits;
    memcpy(&more.key, &bits, sizeof bits);
    bin *b = map_record(bins, more.key, sizeof *b, err);
    if (!b) return false;
    b->least = b->count ? MIN(b->least, more.least) : more.least;
    b->most = b->count ? MAX(b->most, more.most) : more.most;
    b->count += more.count;
    return true;
}

static bool add_bins(map *bins, uint32_t dropped_bits, const map *more, error *err)
{
    for (size_t i = 0; i < more->count; i++)
        if (!add_bin(bins, dropped_bits, ((const bin *)more->records)[i], err)) return false;
    return true;
}

bool distribution_add(distribution *d, double value, uint64_t times, error *err)
{
    if (!value_is_squarable(value, err)) return false;
    if (d->count == 0) d->origin = value;
    d->count += times;
    d->sum += (value - d->origin) * (double)times;
    d->squares += (value - d->origin) * (value - d->origin) * (double)times;
    /* Adding 0.0 turns -0 into 0, so that the two share a bin. */
    return add_bin(&d->bins, d->dropped_bits, (bin){0, value + 0.0, value + 0.0, times}, err);
}

bool distribution_merge(distribution *d, const distribution *part, error *err)
{
    INVARIANT(part->dropped_bits <= d->dropped_bits);
    if (part->count == 0) return true;
    if (d->count == 0) d->origin = part->origin;
    /* The part's sums are about its own origin, and are moved to that of the whole. */
    const double shift = part->origin - d->origin, count = (double)part->count;
    d->squares += part->squares + shift * (2 * part->sum + shift * count);
    d->sum += part->sum + shift * count;
    d->count += part->count;
    return add_bins(&d->bins, d->dropped_bits, &part->bins, err);
}

bool distribution_coarsen(distribution *d, uint32_t dropped_bits, error *err)
{
    map fine = d->bins;
    d->bins = (map){0};
    d->dropped_bits = dropped_bits;
    const bool ok = add_bins(&d->bins, dropped_bits, &fine, err);
    map_clear(&fine);
    return ok;
}

void distribution_clear(distribution *d)
{
    map_clear(&d->bins);
}

double distribution_sum(const distribution *d)
{
    return d->origin * (double)d->count + d->sum;
}

double distribution_mean(const distribution *d)
{
    return d->origin + d->sum / (double)d->count;
}

double distribution_sd(const distribution *d)
{
    const double count = (double)d->count;
    return d->count < 2 ? NAN : sqrt(fmax(d->squares - d->sum * d->sum / count, 0) / (count - 1));
}

void distribution_finish(distribution *d)
{
    map_sort(&d->bins, sizeof(bin));
}

typedef struct {
    const bin *bins; /* sorted */
    double *error_bound;
} ranked_bins;

/* The ends of a bin are known exactly. Its midpoint stands for the values between them. */
static double kth_in_bins(void *context, uint64_t k)
{
    const ranked_bins *ranked = context;
    const bin *b = ranked->bins;
    for (; k >= b->count; b++)
        k -= b->count;
    if (k == 0) return b->least;
    if (k + 1 == b->count) return b->most;
    const double half_width = (b->most - b->least) / 2;
    *ranked->error_bound = fmax(*ranked->error_bound, half_width);
    return b->least + half_width;
}

double distribution_quantile(const distribution *d, double share, double *error_bound)
{
    ranked_bins ranked = {d->bins.records, error_bound};
    return quantile_of(d->count, share, kth_in_bins, &ranked);
}
