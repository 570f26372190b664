/* The paper's quadratic, whose roots are a family's L1 and L2, with intervals for its
 * coefficients. The control puts two unrelated numbers through the same steps. */
#include "analysis/limits/quantity.h"
#include "common/report/quote.h"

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

/* The expressions of each family, in the order in which `analyse` asks for them. */
enum { FIRST, SECOND, SUM, PRODUCT, EXPRESSIONS };

static bool add_quadratics(report *out, const quantity_list *all, real_range window,
                           const estimator *method, error *err)
{
    report_table *t = report_add_table(
        out, "coefficients", "The sum and product of L1 and L2 on %s, with %g%% intervals",
        window_text(window).text, 100 * method->level);
    COLUMNS(t, TEXT("family"), FIXED("sum", 5), FIXED("sum_low", 5), FIXED("sum_high", 5),
            FIXED("product", 5), FIXED("product_low", 5), FIXED("product_high", 5));
    report_table *roots = report_add_table(out, "roots", "The roots, and the residual at them");
    COLUMNS(roots, TEXT("family"), FIXED("L1", 6), FIXED("L2", 6), GENERAL("residual", 2));
    for (family which = 0; which < FAMILIES; which++) {
        estimate e[EXPRESSIONS];
        convergence verdict;
        for (size_t i = 0; i < EXPRESSIONS; i++)
            if (!quantity_estimate(&all->items[(size_t)which * EXPRESSIONS + i], method, window,
                                   &e[i], &verdict, err))
                return FAIL_IN(err, "the %s family", family_name(which));
        CELLS(t, STR(family_name(which)), ESTIMATED(e[SUM], value), ESTIMATED(e[SUM], low),
              ESTIMATED(e[SUM], high), ESTIMATED(e[PRODUCT], value), ESTIMATED(e[PRODUCT], low),
              ESTIMATED(e[PRODUCT], high));
        report_summary(out, "In the %s family, L1 + L2 is from %s, and L1*L2 from %s (%g%%).",
                       family_name(which), quote_interval(out, e[SUM].low, e[SUM].high).text,
                       quote_interval(out, e[PRODUCT].low, e[PRODUCT].high).text,
                       100 * method->level);
        add_roots(roots, family_name(which), e[FIRST].value, e[SECOND].value);
    }
    add_roots(roots, "control", M_PI / 4, 1 / M_E);
    report_caution(out,
                   "The residual is zero by construction: any two numbers are the roots of the "
                   "quadratic made from their sum and product, as the control, pi/4 and 1/e, "
                   "shows. What can be tested is whether the coefficients are simple.");
    return true;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const quadratic_options *o = r->options;
    range layers = o->range.value;
    if (o->range.given && !source_clip(data, &layers, err)) return false;
    const estimator method = {o->level};
    const series_axis axis = layer_axis(data->n);
    real_range window = o->range.given ? window_of(layers) : estimator_window(&method, &axis);
    const quantity_choice choice = {"L1H, L2H, L1H + L2H, L1H*L2H, L1L, L2L, L1L + L2L, L1L*L2L",
                                    .cases.scope.threshold = o->threshold};
    quantity_list all = {0};
    const bool ok = quantities_collect(&all, NULL, data, &choice, &window, 1, err) &&
                    add_quadratics(out, &all, window, &method, err);
    quantities_clear(&all);
    return ok;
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
    .description =
        "Examines the paper's quadratic x^2 - (L1 + L2)*x + L1*L2. For each family it gives the "
        "sum and the product of L1 and L2 with intervals, the roots, and the value of the "
        "quadratic at the roots. That value is zero for any two numbers, so it is no evidence.",
    .example = "chomp quadratic -n 500",
    .options = options,
    .options_size = sizeof(quadratic_options),
    .needs = NEEDS_LAYERS,
    .rows = {3, MAX_ROWS},
    .analyse = analyse,
};
