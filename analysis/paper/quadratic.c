/* The paper's quadratic, whose roots are a family's L1 and L2, with intervals for its
 * coefficients. The control puts two unrelated numbers through the same steps. */
#include "analysis/command/command.h"
#include "analysis/source/family.h"
#include "analysis/stats/estimator.h"

#include <gsl/gsl_poly.h>

typedef struct {
    optional_range range;
    optional_real threshold;
    double level;
} quadratic_options;

static void add_roots(report_table *t, const char *name, double first, double second)
{
    const double sum = first + second, product = first * second;
    double smaller = sum / 2, larger = sum / 2;
    gsl_poly_solve_quadratic(1, -sum, product, &smaller, &larger);
    const double residual = fmax(fabs(first * first - sum * first + product),
                                 fabs(second * second - sum * second + product));
    CELLS(t, STR(name), NUM(larger), NUM(smaller), NUM(residual));
}

/* The interval for the mean of p * b/a + q * c/a, which allows for how the two move together. */
static bool combination(const families *f, family which, real_range window, double level, double p,
                        double q, estimate *mean, error *err)
{
    series points = {.axis = layer_axis(f->n)};
    bool ok = true;
    for (const layer_summary *layer = f->layers; ok && layer < f->end; layer++)
        if (family_of(f, layer) == which)
            ok = series_append(&points, layer->a,
                               p * layer_ratio(layer, 1) + q * layer_ratio(layer, 2), err);
    ok = ok && window_mean(&points, window, level, mean, err);
    series_clear(&points);
    return ok || FAIL_IN(err, "the %s family", family_name(which));
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const quadratic_options *o = r->options;
    families f;
    range layers = o->range.value;
    if (o->range.given && !source_clip(data, &layers, err)) return false;
    if (!families_init(&f, data, o->threshold, err)) return false;
    const series_axis axis = layer_axis(data->n);
    const real_range window =
        o->range.given ? window_of(layers) : estimator_window(&(estimator){o->level}, &axis);
    report_table *t = report_add_table(
        out, "coefficients", "The sum and product of L1 and L2 on %s, with %g%% intervals",
        window_text(window).text, 100 * o->level);
    COLUMNS(t, TEXT("family"), FIXED("sum", 5), FIXED("sum_low", 5), FIXED("sum_high", 5),
            FIXED("product", 5), FIXED("product_low", 5), FIXED("product_high", 5));
    report_table *roots = report_add_table(out, "roots", "The roots, and the residual at them");
    COLUMNS(roots, TEXT("family"), FIXED("L1", 6), FIXED("L2", 6), GENERAL("residual", 2));
    for (family which = 0; which < FAMILIES; which++) {
        estimate first, second, sum, change;
        if (!combination(&f, which, window, o->level, 1, 0, &first, err) ||
            !combination(&f, which, window, o->level, 0, 1, &second, err) ||
            !combination(&f, which, window, o->level, 1, 1, &sum, err) ||
            !combination(&f, which, window, o->level, second.value, first.value, &change, err))
            return false;
        /* The delta method: to first order, L1*L2 changes by L2*dL1 + L1*dL2. */
        const estimate product = estimate_make(first.value * second.value, change.standard_error,
                                               change.freedom, o->level);
        CELLS(t, STR(family_name(which)), NUM(sum.value), NUM(sum.low), NUM(sum.high),
              NUM(product.value), NUM(product.low), NUM(product.high));
        add_roots(roots, family_name(which), first.value, second.value);
    }
    add_roots(roots, "control", M_PI / 4, 1 / M_E);
    report_note(out, "The residual is zero by construction: any two numbers are the roots of the "
                     "quadratic made from their sum and product, as the control, pi/4 and 1/e, "
                     "shows. What can be tested is whether the coefficients are simple.");
    return true;
}

static const option options[] = {
    SOURCE_OPTIONS,
    OPTION_RANGE(quadratic_options, "the window (default: the last sixth of the layers)"),
    OPTION_THRESHOLD(quadratic_options),
    OPTION_LEVEL(quadratic_options),
    REPORT_OPTIONS,
    {0},
};

const command command_quadratic = {
    .name = "quadratic",
    .operands = "SOURCE",
    .summary = "the quadratic with the roots L1 and L2",
    .description = "Gives the sum and product of each family's L1 and L2 with intervals, and the "
                   "roots and residual of their quadratic. The residual is zero by construction.",
    .example = "chomp quadratic -n 500",
    .options = options,
    .options_size = sizeof(quadratic_options),
    .needs = NEEDS_LAYERS,
    .rows = {3, MAX_ROWS},
    .analyse = analyse,
};
