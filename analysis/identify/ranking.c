/* A ranking has two steps. The census counts the forms around the value by size, once, which
 * turns any size into a complexity. The ranker then visits the forms close to the value, and
 * keeps the best few in order of score.
 *
 * Invariant: the ranking is sorted by score, and forms of equal score stay in the order found. */
#include "analysis/identify/ranking.h"

#include "analysis/expr/expr.h"
#include "analysis/expr/precise.h"
#include "common/invariant.h"
#include "common/text/signs.h"

#include <math.h>
#include <string.h>

enum { BINS_PER_OCTAVE = 16 };

/* Beyond this many uncertainties, no simplicity makes up for the misfit. */
static const double widest_z = 5;

/* The listed forms are found in doubles, which are within this share of their values. */
static const double rounding_error = 1e-14;

const char *ranked_text(const ranked_form *f)
{
    return f->typed ? f->typed : f->listed.text;
}

/* Sizes span many orders of magnitude, so the bins are equal in the logarithm. */
static size_t bin_of(double size)
{
    return (size_t)fmin(log2(size) * BINS_PER_OCTAVE, SIZE_BINS - 1);
}

static void count_form(void *context, const form *f)
{
    ((form_census *)context)->at_most[bin_of(form_size(f))]++;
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
        census->at_most[bin] += (double)count_numerators(d, first, end);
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
        census->at_most[i] += census->at_most[i - 1];
}

typedef struct {
    ranking *result;
    const form_census *census;
    measurement target;
    size_t shown;
} ranker;

static double lists_of(const form_census *census)
{
    return census->reach.constants.count > 0 ? 2 : 1;
}

static double complexity_of_size(const form_census *census, double size)
{
    /* Far from 0, the forms listed are all large, and a user's short one may have none below it. */
    return fmax(census->at_most[bin_of(size)], 1);
}

/* The chance that one form fits a random value in a unit interval. */
static double luck_of_one(const ranker *by)
{
    return 2 * FITS_WITHIN * by->target.uncertainty * lists_of(by->census);
}

/* All but the name and the kind, which few forms come to need. */
static void judge(ranked_form *f, const ranker *by, double value, double miss, double complexity)
{
    f->value = value;
    f->miss = miss;
    f->z = miss / by->target.uncertainty;
    f->chance = 2 * fabs(miss) * complexity * lists_of(by->census);
    f->luck = luck_of_one(by) * complexity;
    f->complexity = complexity;
    f->score = log(complexity) + f->z * f->z / 2;
    f->fits = measurement_admits(&by->target, value, miss);
    f->stands_out = f->fits && f->luck < STANDS_OUT_BELOW;
}

static void name_as_listed(ranked_form *ranked, const form *f)
{
    ranked->listed = spell_form(f);
    ranked->typed = NULL;
    ranked->kind = form_kind_name(f->kind);
}

/* Whether two numbers are the same, as far as the target's digits call for. */
static bool is_same(const ranker *by, const ranked_form *f, double value, double miss)
{
    /* 4e-16 is about two units in the last place of a double. */
    if (!by->target.beyond_doubles) return fabs(f->value - value) <= 4e-16 * fabs(value);
    return fabs(f->miss - miss) <= 4e-16 * fabs(miss) + 1e-9 * by->target.uncertainty;
}

static ranked_form *find_same(const ranker *by, double value, double miss)
{
    for (size_t i = 0; i < by->result->count; i++)
        if (is_same(by, &by->result->forms[i], value, miss)) return &by->result->forms[i];
    return NULL;
}

static bool is_sorted(const ranking *r)
{
    for (size_t i = 1; i < r->count; i++)
        if (r->forms[i - 1].score > r->forms[i].score) return false;
    return true;
}

/* Keeps the best `room` forms, so the new one or the worst may drop out. */
static void insert(ranking *r, const ranked_form *f, size_t room)
{
    INVARIANT(r->count <= room && room <= COUNT_OF(r->forms));
    size_t at = r->count;
    while (at > 0 && r->forms[at - 1].score > f->score)
        at--;
    r->count = MIN(r->count + 1, room);
    if (at == r->count) return;
    memmove(&r->forms[at + 1], &r->forms[at], (r->count - 1 - at) * sizeof *f);
    r->forms[at] = *f;
    INVARIANT(is_sorted(r));
}

static void consider(void *context, const form *f)
{
    const ranker *by = context;
    ranking *r = by->result;
    ranked_form judged;
    judge(&judged, by, f->value, form_miss(f, &by->target),
          complexity_of_size(by->census, form_size(f)));
    r->radicals_within_one += f->kind == FORM_RADICAL && fabs(judged.z) <= 1;
    /* The fractions that fit may be millions, so add_listed counts them without a visit. */
    r->fitting += (f->kind != FORM_RATIONAL || by->target.beyond_doubles) && judged.fits;
    if (r->count == by->shown && judged.score >= r->forms[r->count - 1].score) return;
    name_as_listed(&judged, f);
    judged.given = false;
    insert(r, &judged, by->shown);
}

/* Whether a form of this size would enter the ranking even if it fitted perfectly. */
static bool could_rank(const void *context, double size)
{
    const ranker *by = context;
    const ranking *r = by->result;
    return r->count < by->shown ||
           log(complexity_of_size(by->census, size)) < r->forms[r->count - 1].score;
}

static void add_listed(ranker *by)
{
    const measurement *t = &by->target;
    const form_bounds *bounds = &by->census->bounds;
    const double margin = fmax(fmin(widest_z * t->uncertainty, fmax(0.5, t->high - t->low)),
                               t->beyond_doubles ? rounding_error * fabs(t->value) : 0);
    /* Near a value with many digits the fractions are few, and each must be seen to know whether it
     * fits. */
    const form_visitor to = {consider, t->beyond_doubles ? NULL : could_rank, by};
    forms_each_rational(bounds, t->value - margin, t->value + margin, &to);
    forms_each_irrational(bounds, t->value - margin, t->value + margin, &to);
    for (uint32_t q = 1; !t->beyond_doubles && q <= bounds->denominator; q++) {
        const denominator d = denominator_of(q);
        by->result->fitting +=
            (uint64_t)count_numerators(&d, first_numerator(t->low, q), last_numerator(t->high, q));
    }
}

/* `ahead` forms count as simpler than any of its search. */
static void add_found(const ranker *by, const found_form *found, double ahead)
{
    if (!found->kind || find_same(by, found->value, found->miss)) return;
    ranked_form judged = {.listed = found->name, .kind = found->kind};
    judge(&judged, by, found->value, found->miss, ahead + found->complexity);
    by->result->fitting++;
    insert(by->result, &judged, by->shown);
}

/* A relation is shown only if it stands out, which bounds the complexity worth searching. */
static bool add_relations(const ranker *by, error *err)
{
    const form_census *census = by->census;
    const double most_complexity = STANDS_OUT_BELOW / luck_of_one(by);
    const double listed = census->at_most[SIZE_BINS - 1];
    found_form found;
    if (census->reach.constants.count > 0) {
        if (!search_constants(&found, &by->target, &census->reach.constants, most_complexity, err))
            return false;
        add_found(by, &found, 0);
    }
    if (census->reach.past_bounds && most_complexity > listed) {
        search_algebraic(&found, &by->target, census->bounds.degree, most_complexity - listed);
        add_found(by, &found, listed);
    }
    return true;
}

/* A user's candidate, while the listed forms are searched for the same number. */
typedef struct {
    const ranker *ranker;
    ranked_form ranked;
    double size;
} candidate;

static void adopt_if_simpler(void *context, const form *f)
{
    candidate *own = context;
    if (form_size(f) > 16 * own->size) return; /* a coincidence, and not the same number */
    if (!is_same(own->ranker, &own->ranked, f->value, form_miss(f, &own->ranker->target))) return;
    own->size = form_size(f);
    name_as_listed(&own->ranked, f);
}

static bool evaluate_candidate(const measurement *target, const char *text, ranked_form *f,
                               error *err)
{
    if (!expr_constant(text, &f->value, err)) return false;
    if (!(fabs(f->value) < 1e9)) return FAIL(err, "'%.200s' has no value below 1e9", text);
    f->miss = f->value - target->value;
    if (!target->beyond_doubles) return true;
    MPFR_DECL_INIT(precise, PRECISE_BITS);
    if (!precise_constant(text, precise, NULL, err)) return false;
    f->miss = measurement_miss(target, precise);
    return true;
}

/* A candidate that the search also lists takes the reduced form, so that it appears once. */
static bool add_candidate(const ranker *by, const char *text, error *err)
{
    candidate own = {by, {.typed = text + (*text == '\''), .kind = "other", .given = true}};
    if (!evaluate_candidate(&by->target, text, &own.ranked, err))
        return FAIL_IN(err, "--candidate");
    const double value = own.ranked.value, miss = own.ranked.miss,
                 near = rounding_error * fabs(value);
    ranked_form *shown = find_same(by, value, miss);
    if (shown) {
        shown->given = true;
        return true;
    }
    respelt plain;
    signs_respell(text, &plain);
    own.size = form_size_of_text(plain.text);
    const form_visitor adopt = {adopt_if_simpler, NULL, &own};
    forms_each_rational(&by->census->bounds, value - near, value + near, &adopt);
    forms_each_irrational(&by->census->bounds, value - near, value + near, &adopt);
    judge(&own.ranked, by, value, miss, complexity_of_size(by->census, own.size));
    insert(by->result, &own.ranked, COUNT_OF(by->result->forms));
    return true;
}

bool ranking_init(ranking *r, const form_census *census, measurement target, size_t shown,
                  const text_list *candidates, error *err)
{
    *r = (ranking){0};
    ranker by = {r, census, target, shown};
    add_listed(&by);
    if (!add_relations(&by, err)) return false;
    for (size_t i = 0; i < candidates->count; i++)
        if (!add_candidate(&by, candidates->items[i], err)) return false;
    return true;
}
