#include "analysis/explore/identify/ranking.h"

#include "analysis/query/expr/expr.h"
#include "common/signs.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { BINS_PER_OCTAVE = 16 };

/* Beyond this many uncertainties, no simplicity makes up for the misfit. */
static const double reach = 5;

/* No double is known more closely than this share of its size. */
static const double precision = 1e-15;

measurement measurement_of(double value, double uncertainty)
{
    uncertainty = fmax(uncertainty, fmax(precision * fabs(value), DBL_MIN));
    const double margin = FITS_WITHIN * uncertainty;
    return (measurement){value, uncertainty, value - margin, value + margin};
}

measurement measurement_of_digits(double value, double unit)
{
    measurement m = measurement_of(value, unit / 2);
    if (m.uncertainty > unit / 2) return m;
    const double slack = precision * (fabs(value) + unit) / 4;
    const double rounded = unit / 2 + slack, cut = unit - slack;
    m.low = value - (value > 0 ? rounded : cut);
    m.high = value + (value < 0 ? rounded : cut);
    return m;
}

const char *ranked_text(const ranked_form *f)
{
    return f->typed ? f->typed : f->listed.text;
}

static size_t bin_of(double size)
{
    return (size_t)fmin(log2(size) * BINS_PER_OCTAVE, SIZE_BINS - 1);
}

static void count_form(void *context, const form *f)
{
    ((form_census *)context)->crowd[bin_of(form_size(f))]++;
}

/* The least and the greatest p with low <= p/q <= high. */
static int64_t first_numerator(double low, uint32_t q)
{
    const double p = floor(low * q);
    return (int64_t)p + (p / q < low);
}

static int64_t last_numerator(double high, uint32_t q)
{
    return -first_numerator(-high, q);
}

/* Counts the fractions over q whose numerators, of one sign, have sizes from `first` to `last`. */
static void count_by_size(form_census *census, const denominator *d, uint32_t q, int64_t first,
                          int64_t last)
{
    while (first <= last) {
        const size_t bin = bin_of((double)(first + 1) * (q + 1));
        const double bin_end = exp2((double)(bin + 1) / BINS_PER_OCTAVE);
        int64_t end = MIN(MAX((int64_t)ceil(bin_end / (q + 1)) - 2, first), last);
        if (bin == SIZE_BINS - 1) end = last;
        census->crowd[bin] += (double)count_numerators(d, first, end);
        first = end + 1;
    }
}

static void count_rationals(form_census *census, double low, double high)
{
    for (uint32_t q = 1; q <= census->bounds.denominator; q++) {
        const denominator d = denominator_of(q);
        const int64_t first = first_numerator(low, q), last = last_numerator(high, q);
        count_by_size(census, &d, q, MAX(first, 0), last);
        count_by_size(census, &d, q, MAX(-last, 1), -first);
    }
}

void form_census_init(form_census *census, form_bounds bounds, double value)
{
    *census = (form_census){.bounds = bounds};
    count_rationals(census, value - 0.5, value + 0.5);
    forms_each_irrational(&bounds, value - 0.5, value + 0.5,
                          &(form_visitor){count_form, NULL, census});
    for (size_t i = 1; i < SIZE_BINS; i++)
        census->crowd[i] += census->crowd[i - 1];
}

typedef struct {
    ranking *result;
    const form_census *census;
    measurement target;
    size_t shown;
} contest;

static ranked_form judge(const contest *c, double value, double size)
{
    /* Far from 0, the forms listed are all large, and a user's short one may have no crowd. */
    const double crowd = fmax(c->census->crowd[bin_of(size)], 1);
    const double miss = value - c->target.value, z = miss / c->target.uncertainty;
    const bool fits = value >= c->target.low && value <= c->target.high;
    return (ranked_form){.value = value,
                         .size = size,
                         .z = z,
                         .chance = 2 * fabs(miss) * crowd,
                         .score = log(crowd) + z * z / 2,
                         .fits = fits,
                         .stands_out = fits && 2 * FITS_WITHIN * c->target.uncertainty * crowd <
                                                   STANDS_OUT_BELOW};
}

static void insert(ranking *r, const ranked_form *f, size_t room)
{
    size_t at = r->count;
    while (at > 0 && r->forms[at - 1].score > f->score)
        at--;
    r->count = MIN(r->count + 1, room);
    if (at == r->count) return;
    memmove(&r->forms[at + 1], &r->forms[at], (r->count - 1 - at) * sizeof *f);
    r->forms[at] = *f;
}

static void consider(void *context, const form *f)
{
    const contest *c = context;
    ranking *r = c->result;
    ranked_form judged = judge(c, f->value, form_size(f));
    r->radicals_within_one += f->kind == FORM_RADICAL && fabs(judged.z) <= 1;
    r->fitting += f->kind != FORM_RATIONAL && judged.fits;
    if (r->count == c->shown && judged.score >= r->forms[r->count - 1].score) return;
    judged.listed = form_text(f);
    judged.kind = form_kind_name(f->kind);
    insert(r, &judged, c->shown);
}

static bool could_rank(const void *context, double size)
{
    const contest *c = context;
    const ranking *r = c->result;
    return r->count < c->shown ||
           judge(c, c->target.value, size).score < r->forms[r->count - 1].score;
}

static void adopt_if_simpler(void *context, const form *f)
{
    ranked_form *candidate = context;
    if (form_size(f) > 16 * candidate->size) return; /* a coincidence, and not the same number */
    candidate->size = form_size(f);
    candidate->listed = form_text(f);
    candidate->typed = NULL;
    candidate->kind = form_kind_name(f->kind);
}

/* A candidate that the search also lists takes the reduced form, so that it appears once. */
static bool add_candidate(const contest *c, const char *text, error *err)
{
    double value;
    if (!expr_constant(text, &value, err)) return FAIL_IN(err, "--candidate");
    if (!(fabs(value) < 1e9))
        return FAIL(err, "--candidate: '%.200s' has no value below 1e9", text);
    respelt plain;
    signs_respell(text, &plain);
    const double same = 4e-16 * fabs(value);
    ranked_form known = {
        .typed = text + (*text == '\''), .kind = "other", .size = form_size_of_text(plain.text)};
    const form_visitor adopt = {adopt_if_simpler, NULL, &known};
    forms_each_rational(&c->census->bounds, value - same, value + same, &adopt);
    forms_each_irrational(&c->census->bounds, value - same, value + same, &adopt);
    ranking *r = c->result;
    for (ranked_form *f = r->forms; f < r->forms + r->count; f++) {
        if (fabs(f->value - value) > same) continue;
        f->given = true;
        return true;
    }
    ranked_form judged = judge(c, value, known.size);
    judged.listed = known.listed;
    judged.typed = known.typed;
    judged.kind = known.kind;
    judged.given = true;
    insert(r, &judged, COUNT_OF(r->forms));
    return true;
}

bool ranking_init(ranking *r, const form_census *census, measurement target, size_t shown,
                  const text_list *candidates, error *err)
{
    *r = (ranking){0};
    contest c = {r, census, target, shown};
    const double margin = fmin(reach * target.uncertainty, fmax(0.5, target.high - target.low));
    const form_visitor to = {consider, could_rank, &c};
    forms_each_rational(&census->bounds, target.value - margin, target.value + margin, &to);
    forms_each_irrational(&census->bounds, target.value - margin, target.value + margin, &to);
    for (uint32_t q = 1; q <= census->bounds.denominator; q++) {
        const denominator d = denominator_of(q);
        r->fitting += (uint64_t)count_numerators(&d, first_numerator(target.low, q),
                                                 last_numerator(target.high, q));
    }
    for (size_t i = 0; i < candidates->count; i++)
        if (!add_candidate(&c, candidates->items[i], err)) return false;
    return true;
}
