#include "analysis/identify/ranking.h"

#include "analysis/expr/expr.h"
#include "analysis/expr/precise.h"
#include "common/text/signs.h"

#include <math.h>
#include <string.h>

enum { BINS_PER_OCTAVE = 16 };

/* Beyond this many uncertainties, no simplicity makes up for the misfit. */
static const double reach = 5;

/* The listed forms are found in doubles, which are within this share of their values. */
static const double blur = 1e-14;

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

static double lists_of(const form_census *census)
{
    return census->reach.constants.count > 0 ? 2 : 1;
}

static double crowd_of_size(const form_census *census, double size)
{
    /* Far from 0, the forms listed are all large, and a user's short one may have no crowd. */
    return fmax(census->crowd[bin_of(size)], 1);
}

/* What each form in a crowd adds to the luck. */
static double luck_of_one(const contest *c)
{
    return 2 * FITS_WITHIN * c->target.uncertainty * lists_of(c->census);
}

/* All but the name and the kind, which few forms come to need. */
static void judge(ranked_form *f, const contest *c, double value, double miss, double crowd)
{
    f->value = value;
    f->miss = miss;
    f->z = miss / c->target.uncertainty;
    f->chance = 2 * fabs(miss) * crowd * lists_of(c->census);
    f->luck = luck_of_one(c) * crowd;
    f->score = log(crowd) + f->z * f->z / 2;
    f->fits = measurement_admits(&c->target, value, miss);
    f->stands_out = f->fits && f->luck < STANDS_OUT_BELOW;
}

static void name_as_listed(ranked_form *ranked, const form *f)
{
    ranked->listed = spell_form(f);
    ranked->typed = NULL;
    ranked->kind = form_kind_name(f->kind);
}

/* Whether two numbers are the same, as far as the target's digits call for. */
static bool is_same(const contest *c, const ranked_form *f, double value, double miss)
{
    if (!c->target.is_sharp) return fabs(f->value - value) <= 4e-16 * fabs(value);
    return fabs(f->miss - miss) <= 4e-16 * fabs(miss) + 1e-9 * c->target.uncertainty;
}

static ranked_form *find_same(const contest *c, double value, double miss)
{
    for (size_t i = 0; i < c->result->count; i++)
        if (is_same(c, &c->result->forms[i], value, miss)) return &c->result->forms[i];
    return NULL;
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
    ranked_form judged;
    judge(&judged, c, f->value, form_miss(f, &c->target), crowd_of_size(c->census, form_size(f)));
    r->radicals_within_one += f->kind == FORM_RADICAL && fabs(judged.z) <= 1;
    r->fitting += (f->kind != FORM_RATIONAL || c->target.is_sharp) && judged.fits;
    if (r->count == c->shown && judged.score >= r->forms[r->count - 1].score) return;
    name_as_listed(&judged, f);
    judged.given = false;
    insert(r, &judged, c->shown);
}

static bool could_rank(const void *context, double size)
{
    const contest *c = context;
    const ranking *r = c->result;
    return r->count < c->shown ||
           log(crowd_of_size(c->census, size)) < r->forms[r->count - 1].score;
}

static void add_listed(contest *c)
{
    const measurement *t = &c->target;
    const form_bounds *bounds = &c->census->bounds;
    const double margin = fmax(fmin(reach * t->uncertainty, fmax(0.5, t->high - t->low)),
                               t->is_sharp ? blur * fabs(t->value) : 0);
    /* Near a sharp value the fractions are few, and each must be seen to know whether it fits. */
    const form_visitor to = {consider, t->is_sharp ? NULL : could_rank, c};
    forms_each_rational(bounds, t->value - margin, t->value + margin, &to);
    forms_each_irrational(bounds, t->value - margin, t->value + margin, &to);
    for (uint32_t q = 1; !t->is_sharp && q <= bounds->denominator; q++) {
        const denominator d = denominator_of(q);
        c->result->fitting +=
            (uint64_t)count_numerators(&d, first_numerator(t->low, q), last_numerator(t->high, q));
    }
}

/* `ahead` forms count as simpler than any of its search. */
static void add_found(const contest *c, const found_form *found, double ahead)
{
    if (!found->kind || find_same(c, found->value, found->miss)) return;
    ranked_form judged = {.listed = found->name, .kind = found->kind};
    judge(&judged, c, found->value, found->miss, ahead + found->crowd);
    c->result->fitting++;
    insert(c->result, &judged, c->shown);
}

static bool add_relations(const contest *c, error *err)
{
    const form_census *census = c->census;
    const double most_crowd = STANDS_OUT_BELOW / luck_of_one(c);
    const double listed = census->crowd[SIZE_BINS - 1];
    found_form found;
    if (census->reach.constants.count > 0) {
        if (!search_constants(&found, &c->target, &census->reach.constants, most_crowd, err))
            return false;
        add_found(c, &found, 0);
    }
    if (census->reach.past_bounds && most_crowd > listed) {
        search_algebraic(&found, &c->target, census->bounds.degree, most_crowd - listed);
        add_found(c, &found, listed);
    }
    return true;
}

typedef struct {
    const contest *contest;
    ranked_form ranked;
    double size;
} candidate;

static void adopt_if_simpler(void *context, const form *f)
{
    candidate *own = context;
    if (form_size(f) > 16 * own->size) return; /* a coincidence, and not the same number */
    if (!is_same(own->contest, &own->ranked, f->value, form_miss(f, &own->contest->target))) return;
    own->size = form_size(f);
    name_as_listed(&own->ranked, f);
}

static bool evaluate_candidate(const measurement *target, const char *text, ranked_form *f,
                               error *err)
{
    if (!expr_constant(text, &f->value, err)) return false;
    if (!(fabs(f->value) < 1e9)) return FAIL(err, "'%.200s' has no value below 1e9", text);
    f->miss = f->value - target->value;
    if (!target->is_sharp) return true;
    MPFR_DECL_INIT(precise, PRECISE_BITS);
    if (!precise_constant(text, precise, NULL, err)) return false;
    f->miss = measurement_miss(target, precise);
    return true;
}

/* A candidate that the search also lists takes the reduced form, so that it appears once. */
static bool add_candidate(const contest *c, const char *text, error *err)
{
    candidate own = {c, {.typed = text + (*text == '\''), .kind = "other", .given = true}};
    if (!evaluate_candidate(&c->target, text, &own.ranked, err)) return FAIL_IN(err, "--candidate");
    const double value = own.ranked.value, miss = own.ranked.miss, near = blur * fabs(value);
    ranked_form *shown = find_same(c, value, miss);
    if (shown) {
        shown->given = true;
        return true;
    }
    respelt plain;
    signs_respell(text, &plain);
    own.size = form_size_of_text(plain.text);
    const form_visitor adopt = {adopt_if_simpler, NULL, &own};
    forms_each_rational(&c->census->bounds, value - near, value + near, &adopt);
    forms_each_irrational(&c->census->bounds, value - near, value + near, &adopt);
    judge(&own.ranked, c, value, miss, crowd_of_size(c->census, own.size));
    insert(c->result, &own.ranked, COUNT_OF(c->result->forms));
    return true;
}

bool ranking_init(ranking *r, const form_census *census, measurement target, size_t shown,
                  const text_list *candidates, error *err)
{
    *r = (ranking){0};
    contest c = {r, census, target, shown};
    add_listed(&c);
    if (!add_relations(&c, err)) return false;
    for (size_t i = 0; i < candidates->count; i++)
        if (!add_candidate(&c, candidates->items[i], err)) return false;
    return true;
}
