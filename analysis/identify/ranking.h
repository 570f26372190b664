/* Ranks closed forms by fit and simplicity together.
 *
 * Any value is close to some form, so a fit is evidence only if the form is simple. Simplicity
 * is measured by counting: the *complexity* of a form is the number of forms of at most its size
 * that lie in a unit interval around the value. A form's score is log(complexity) + z^2/2, which
 * is its negative log posterior if the k-th simplest form has a prior of 1/k.
 *
 * The forms past the bounds count as less simple than all that are listed, so the number of
 * listed forms is added to their complexity. Forms with the user's constants are a second list,
 * which takes turns with the first. That doubles the number of forms ahead of any one, and so
 * doubles its luck. */
#ifndef ANALYSIS_IDENTIFY_RANKING_H
#define ANALYSIS_IDENTIFY_RANKING_H

#include "analysis/identify/forms.h"
#include "analysis/identify/search.h"

enum { SIZE_BINS = 1024, MOST_RANKED = 100 };

/* A form that fits stands out if fewer than this many as simple would fit by chance. That is also
 * how often a random number gets one. */
#define STANDS_OUT_BELOW 0.02

/* What is searched besides the listed forms. */
typedef struct {
    bool past_bounds; /* all but that on the degree */
    constant_list constants;
} form_reach;

typedef struct {
    form_bounds bounds;
    form_reach reach;
    double at_most[SIZE_BINS]; /* [i]: the forms whose size is in bin i or below */
} form_census;

typedef struct {
    spelling listed;
    const char *typed; /* a candidate that the search does not list, or NULL */
    const char *kind;
    double value;
    double miss;   /* its value less the target */
    double z;      /* its error over the uncertainty */
    double chance; /* how many forms as simple would land as close */
    double luck;   /* how many would fit at all */
    double complexity, score;
    bool fits, stands_out, given;
} ranked_form;

typedef struct {
    size_t count;
    ranked_form forms[MOST_RANKED + MOST_ITEMS];
    uint64_t fitting, radicals_within_one; /* among all forms, ranked or not */
} ranking;

const char *ranked_text(const ranked_form *f);

/* Counts the forms around `value`. The reach is left empty. */
void form_census_init(form_census *census, form_bounds bounds, double value);

/* The best `shown` forms, and then any others of the user's candidates, all in order. */
bool ranking_init(ranking *r, const form_census *census, measurement target, size_t shown,
                  const text_list *candidates, error *err);

#endif
