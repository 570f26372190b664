#include "analysis/explore/identify/ranking.h"

#include "analysis/query/expr/expr.h"

#include <math.h>
#include <string.h>

enum { BINS_PER_OCTAVE = 16 };

/* Beyond this many uncertainties, no simplicity makes up for the misfit. */
static const double reach = 5;

static size_t bin_of(double size)
{
    return (size_t)fmin(log2(size) * BINS_PER_OCTAVE, SIZE_BINS - 1);
}

static void count_form(void *context, const form *f)
{
    ((form_census *)context)->crowd[bin_of(form_size(f))]++;
}

void form_census_init(form_census *census, form_bounds bounds, double value)
{
    *census = (form_census){.bounds = bounds};
    forms_each(&census->bounds, value - 0.5, value + 0.5, count_form, census);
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
    const bool fits = fabs(z) <= FITS_WITHIN;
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
    r->within_one[f->kind] += fabs(judged.z) <= 1;
    r->fitting[f->kind] += judged.fits;
    if (r->count == c->shown && judged.score >= r->forms[r->count - 1].score) return;
    judged.text = form_text(f);
    judged.kind = form_kind_name(f->kind);
    insert(r, &judged, c->shown);
}

static void adopt_if_simpler(void *context, const form *f)
{
    ranked_form *candidate = context;
    if (form_size(f) > 16 * candidate->size) return; /* a coincidence, and not the same number */
    candidate->size = form_size(f);
    candidate->text = form_text(f);
    candidate->kind = form_kind_name(f->kind);
}

/* A candidate that the search also lists takes the reduced form, so that it appears once. */
static bool add_candidate(const contest *c, const char *text, error *err)
{
    double value;
    if (!expr_constant(text, &value, err)) return FAIL_IN(err, "--candidate");
    if (!(fabs(value) < 1e9))
        return FAIL(err, "--candidate: '%.200s' has no value below 1e9", text);
    const double same = 4e-16 * fabs(value);
    ranked_form known = {
        .text = text_format("%s", text), .kind = "other", .size = form_size_of_text(text)};
    forms_each(&c->census->bounds, value - same, value + same, adopt_if_simpler, &known);
    ranking *r = c->result;
    for (ranked_form *f = r->forms; f < r->forms + r->count; f++) {
        if (fabs(f->value - value) > same) continue;
        f->given = true;
        return true;
    }
    ranked_form judged = judge(c, value, known.size);
    judged.text = known.text;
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
    const double margin = fmin(reach * target.uncertainty, 0.5);
    forms_each(&census->bounds, target.value - margin, target.value + margin, consider, &c);
    for (size_t i = 0; i < candidates->count; i++)
        if (!add_candidate(&c, candidates->items[i], err)) return false;
    return true;
}
