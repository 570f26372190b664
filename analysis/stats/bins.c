/* Whole numbers, and the halves that medians give, lie on a lattice. If some bins held three of
 * its points and others four, the histogram would show a comb that is not in the data. So values
 * on a lattice get bins of equally many points, and other values get bins with short decimal
 * edges. */
#include "analysis/stats/bins.h"

#include "common/error.h"
#include "common/gcd.h"
#include "common/invariant.h"
#include "common/vectors.h"

#include <math.h>

enum { MOST_USUAL_BINS = 100, FEWEST_USUAL_BINS = 10, MOST_DIGITS = 6 };

static const double largest_on_lattice = 0x1p48; /* so that quarters are exact */

void survey_merge(value_survey *s, const value_survey *part)
{
    if (part->count == 0) return;
    if (s->count == 0) s->least = s->most = part->least;
    s->is_off_lattice = s->is_off_lattice || part->is_off_lattice;
    if (!s->is_off_lattice) {
        const int64_t apart = (int64_t)(2 * (part->least - s->least));
        s->twice_spacing = greatest_common_divisor(greatest_common_divisor(apart, s->twice_spacing),
                                                   part->twice_spacing);
    }
    s->count += part->count;
    s->least = MIN(s->least, part->least);
    s->most = MAX(s->most, part->most);
}

void survey_add(value_survey *s, double value)
{
    const bool is_off = s->is_off_lattice || fabs(value) >= largest_on_lattice ||
                        2 * value != (double)(int64_t)(2 * value);
    survey_merge(s, &(value_survey){1, value, value, 0, is_off});
}

/* How many of the values in the range could change the survey in more than its count, which goes
 * to `inside`. Once the spacing is 1 or less, a whole number between the extremes cannot. */
WIDEST_VECTORS static size_t count_news(const value_survey *s, const double *values, size_t count,
                                        real_range within, size_t *inside)
{
    const bool takes_any = s->is_off_lattice;
    const bool takes_whole =
        s->twice_spacing == 1 || (s->twice_spacing == 2 && s->least == rint(s->least));
    const double least = s->least, most = s->most;
    size_t held = 0, known = 0;
    for (size_t i = 0; i < count; i++) {
        const double value = values[i];
        held += (value >= within.first) & (value <= within.last);
        known += (value >= least) & (value <= most) &
                 (takes_any | (takes_whole & (value == rint(value))));
    }
    *inside = held;
    return held - known;
}

void survey_add_within(value_survey *s, const double *values, size_t count, real_range within)
{
    size_t inside;
    if (count_news(s, values, count, within, &inside) == 0) {
        s->count += inside;
        return;
    }
    for (size_t i = 0; i < count; i++)
        if (real_range_holds(within, values[i])) survey_add(s, values[i]);
}

/* The edges (first + i * width) * 10^exponent. */
static void fill(bins *b, size_t count, double first, double width, int exponent)
{
    const double power = pow(10, exponent < 0 ? -exponent : exponent);
    INVARIANT(count <= ROOM_FOR_BINS);
    b->count = count;
    for (size_t i = 0; i <= count; i++) {
        const double units = first + (double)i * width;
        b->edges[i] = exponent < 0 ? units / power : units * power;
    }
}

/* Rice's rule: twice the cube root of the number of values. */
static size_t usual_count(const value_survey *values)
{
    return (size_t)fmin(fmax(2 * cbrt((double)values->count), FEWEST_USUAL_BINS), MOST_USUAL_BINS);
}

static void fit_lattice(bins *b, const value_survey *values, size_t wanted)
{
    const double spacing = values->twice_spacing ? (double)values->twice_spacing / 2 : 1;
    const double points = (values->most - values->least) / spacing + 1;
    if (wanted == 0) wanted = points <= MOST_USUAL_BINS ? MOST_USUAL_BINS : usual_count(values);
    const double in_each = ceil(points / (double)wanted);
    fill(b, (size_t)ceil(points / in_each), values->least - spacing / 2, in_each * spacing, 0);
}

/* The narrowest bins, at most `wanted`, whose edges are whole multiples of 10^exponent. */
static void fit_decimals(bins *b, const value_survey *values, size_t wanted, int exponent)
{
    const double unit = pow(10, exponent);
    double first = floor(values->least / unit) + 1;
    /* The divisions may round either way, so each guess is tried on the edges themselves. */
    fill(b, 0, first, 0, exponent);
    while (b->edges[0] > values->least)
        fill(b, 0, --first, 0, exponent);
    double width = fmax(floor((values->most / unit - first) / (double)wanted), 1);
    fill(b, wanted, first, width, exponent);
    while (b->edges[wanted] < values->most)
        fill(b, wanted, first, ++width, exponent);
    while (b->count > 1 && b->edges[b->count - 1] >= values->most)
        b->count--;
}

/* The width gets one digit, or as many more as it takes to have just the bins that were asked for.
 */
static void fit_reals(bins *b, const value_survey *values, size_t wanted)
{
    const size_t count = wanted ? wanted : usual_count(values);
    const double span = values->most - values->least,
                 size = fmax(fabs(values->least), fabs(values->most));
    const double finest = size * 0x1p-50; /* for a unit that can still be counted in */
    if (span / (double)count <= 10 * finest) {
        fill(b, 1, values->least - size / 200, span + size / 100, 0);
        return;
    }
    int exponent = (int)floor(log10(span / (double)count));
    for (int digits = 1; digits <= MOST_DIGITS && pow(10, exponent) > finest;
         digits++, exponent--) {
        fit_decimals(b, values, count, exponent);
        if (wanted == 0 || b->count == wanted) return;
    }
}

void bins_choose(bins *b, const value_survey *values, size_t wanted)
{
    if (values->is_off_lattice)
        fit_reals(b, values, wanted);
    else
        fit_lattice(b, values, wanted);
}

/* The least power of ten that makes both ends whole, and leaves room to multiply them by `count`
 * exactly; 0 if there is none. */
static double common_denominator(real_range ends, size_t count)
{
    const double size = fmax(fmax(fabs(ends.first), fabs(ends.last)), 1) * (double)count;
    for (int digits = 0; pow(10, digits) * size < 0x1p53; digits++) {
        const double power = pow(10, digits);
        if (rint(ends.first * power) / power == ends.first &&
            rint(ends.last * power) / power == ends.last)
            return power;
    }
    return 0;
}

bool bins_between(bins *b, real_range ends, size_t count, error *err)
{
    INVARIANT(count >= 1 && count <= MOST_BINS);
    const double n = (double)count, width = (ends.last - ends.first) / n;
    const double size = fmax(fabs(ends.first), fabs(ends.last));
    if (!(width > fmax(size * 0x1p-46, 1e-150) && size < 1e150))
        return FAIL(err, "%.15g:%.15g is too %s to divide into bins", ends.first, ends.last,
                    size < 1e150 ? "narrow" : "large");
    const double power = common_denominator(ends, count);
    const double first = rint(ends.first * power), last = rint(ends.last * power);
    b->count = count;
    for (size_t i = 0; i < count; i++)
        b->edges[i] = power > 0 ? (first * (n - (double)i) + last * (double)i) / (power * n)
                                : ends.first + (double)i * width;
    b->edges[count] = ends.last;
    return true;
}

/* Rounding cannot mistake which edge is the nearest by more than a hair, and one comparison with
 * that edge then says on which side of it the value lies. No step needs a branch. The edges are
 * fetched in a loop of their own, so that the other two vectorise. */
WIDEST_VECTORS void bins_refine_cells(const bins *restrict b, const double *restrict values,
                                      size_t count, int32_t *restrict cells)
{
    INVARIANT(count <= MOST_REFINED);
    const int32_t width = (int32_t)b->count;
    const double low = b->edges[0], high = b->edges[width], scale = width / (high - low);
    int32_t nearest[MOST_REFINED];
    double edges[MOST_REFINED];
    for (size_t i = 0; i < count; i++) {
        const bool is_inside = (values[i] >= low) & (values[i] <= high);
        nearest[i] = (int32_t)(is_inside ? (values[i] - low) * scale + 0.5 : 0);
    }
    for (size_t i = 0; i < count; i++)
        edges[i] = b->edges[nearest[i]];
    for (size_t i = 0; i < count; i++) {
        const double value = values[i];
        const bool is_inside = (value >= low) & (value <= high);
        const double fault = isnan(value) ? CELL_UNDEFINED : CELL_OUTSIDE;
        const int32_t step = (int32_t)(value < edges[i] ? 1.0 : 0.0);
        const int32_t worst = MIN((int32_t)(is_inside ? 0 : fault), cells[i]);
        cells[i] = worst < 0 ? worst : cells[i] * width + MIN(nearest[i] - step, width - 1);
    }
}
