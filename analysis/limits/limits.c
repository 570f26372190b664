/* The limit of any quantity; by default the paper's Table 3, of each family's median ratios. Beside
 * it are an interval, a check of such intervals on the data themselves, and the opening slopes. */
#include "analysis/limits/limits_by_n.h"
#include "analysis/limits/pooled.h"
#include "analysis/limits/quantity.h"
#include "analysis/limits/replicas.h"

typedef struct {
    range_list windows;
    bool paper_windows, pooled;
    quantity_choice quantity;
    estimator method;
    uint32_t replicas;
} limits_options;

enum { CHECK_WINDOWS = 8 };

static bool add_window(report_table *t, const quantity_list *all, range window,
                       const estimator *method, error *err)
{
    for (const quantity *q = all->items; q < all->items + all->count; q++) {
        estimate limit;
        if (!quantity_estimate(q, method, window, &limit, err)) return false;
        CELLS(t, STR(q->name), NUM(window.first), NUM(window.last), STR(q->formula),
              ESTIMATE_CELLS(limit), NUM(limit.freedom));
    }
    return true;
}

static void add_by_window(report *out, const report_table *limits, const range_list *windows)
{
    report_table *t = report_add_table(out, "by_window", "The limits as estimated on each window");
    COLUMNS(t, SYMBOL("limit"));
    for (size_t w = 0; w < windows->count; w++) {
        const range window = windows->items[w];
        COLUMNS(t, FIXED(text_format("%u:%u", window.first, window.last).text, 5));
    }
    const size_t each = report_rows(limits) / MAX(windows->count, 1);
    for (size_t i = 0; i < each; i++) {
        CELLS(t, report_cell(limits, i, "limit"));
        for (size_t w = 0; w < windows->count; w++)
            CELLS(t, report_cell(limits, w * each + i, "estimate"));
    }
}

typedef struct {
    size_t pairs, agreeing;
} agreement;

/* Two estimates agree if their difference is within its own interval of zero. */
static bool compare_windows(const series *points, uint32_t n, uint32_t windows, double level,
                            agreement *sum, error *err)
{
    const uint32_t first = n / 3, width = (n - first) / windows;
    estimate found[CHECK_WINDOWS];
    size_t count = 0;
    for (uint32_t w = 0; w < windows && width > 0; w++) {
        const range window = {first + w * width + 1, first + (w + 1) * width};
        if (!window_mean(points, window, level, &found[count], err)) {
            if (lacks_data(err)) continue;
            return false;
        }
        const estimate *latest = &found[count++];
        for (const estimate *earlier = found; earlier < latest; earlier++) {
            const double margin =
                hypot(latest->high - latest->value, earlier->high - earlier->value);
            sum->pairs++;
            sum->agreeing += fabs(latest->value - earlier->value) <= margin;
        }
    }
    return true;
}

static bool add_agreement(report *out, const quantity_list *quantities, uint32_t n, double level,
                          error *err)
{
    report_table *t = report_add_table(
        out, "agreement", "How often estimates from disjoint windows of %u:%u agree, at %g%%",
        n / 3 + 1, n, 100 * level);
    COLUMNS(t, INTEGER("windows"), INTEGER("pairs"), INTEGER("agreeing"), FIXED("rate", 3));
    for (uint32_t windows = CHECK_WINDOWS / 2; windows <= CHECK_WINDOWS; windows *= 2) {
        agreement all = {0};
        for (size_t i = 0; i < quantities->count; i++)
            if (!compare_windows(&quantities->items[i].values.points, n, windows, level, &all, err))
                return false;
        CELLS(t, NUM(windows), NUM(all.pairs), NUM(all.agreeing),
              NUM((double)all.agreeing / (double)all.pairs));
    }
    return true;
}

static bool choose_windows(const limits_options *o, const source *data, range_list *windows,
                           error *err)
{
    *windows = (range_list){0};
    for (size_t i = 0; o->paper_windows && !o->method.drift && i < PAPER_SIZES; i++)
        if (paper_sizes[i].window.last <= data->n)
            windows->items[windows->count++] = paper_sizes[i].window;
    if (windows->count + o->windows.count > MOST_ITEMS)
        return FAIL(err, "give at most %d windows", MOST_ITEMS);
    for (size_t i = 0; i < o->windows.count; i++) {
        range *window = &windows->items[windows->count++];
        *window = o->windows.items[i];
        if (!source_clip(data, window, err)) return false;
    }
    if (o->windows.count == 0)
        windows->items[windows->count++] =
            o->method.drift ? drift_range(data->n) : families_last_window(data->n);
    return true;
}

static bool add_slopes(report *out, source *data, uint32_t last_a, const limits_options *o,
                       error *err)
{
    families f;
    report_note(out,
                "A slope is left blank if its row has fewer than %d openings, or for W, if layers "
                "are missing.",
                SLOW_NOISE_LEAST_POINTS);
    return families_init(&f, data, o->quantity.threshold, err) &&
           report_opening_slopes(out, &f, last_a, &o->method, err);
}

static bool add_limits(report *out, source *data, const quantity_list *all,
                       const range_list *windows, const limits_options *o, error *err)
{
    const char *what = o->quantity.of ? o->quantity.of : "the layer medians in each family";
    report_table *t =
        report_add_table(out, "limits", "The %s of %s, with %g%% intervals",
                         o->method.drift ? "limit" : "mean", what, 100 * o->method.level);
    COLUMNS(t, SYMBOL("limit"), INTEGER("first_a"), INTEGER("last_a"), TEXT("ratio"),
            ESTIMATE_COLUMNS(7), INTEGER("df"));
    uint32_t last_a = 0;
    for (const range *window = windows->items; window < windows->items + windows->count; window++) {
        if (!add_window(t, all, *window, &o->method, err)) return false;
        last_a = MAX(last_a, window->last);
    }
    if (windows->count > 1) add_by_window(out, t, windows);
    estimator_note(out, &o->method);
    report_note(out, "Quote the interval from low to high. standard_error is only its half-width "
                     "over Student's t, which is large with so few degrees of freedom (df).");
    if (o->quantity.of && !o->quantity.where && data->rows >= 3)
        report_note(out, "This mixes the two families, which may have limits of their own: try "
                         "--where high and --where low.");
    if (!o->quantity.of && !o->quantity.where && !add_slopes(out, data, last_a, o, err))
        return false;
    if (o->method.drift) return true;
    if (!add_agreement(out, all, data->n, o->method.level, err)) return false;
    if (o->paper_windows) report_limits_by_n(out, t, windows, data, o->method.level);
    return true;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const limits_options *o = r->options;
    if (o->replicas) {
        request_unused(r, &o->pooled, "with --replicas");
        request_unused(r, &o->paper_windows, "with --replicas");
        request_unused(r, &o->method.drift, "with --replicas, which compares windows");
        const replica_options games = {o->replicas, o->windows, o->quantity, o->method.level};
        return report_replicas(out, data, &games, err);
    }
    if (o->pooled) {
        request_unused(r, &o->method.level, "with --pooled, whose medians are exact");
        const void *const others[] = {&o->paper_windows, &o->method.drift, &o->quantity.of,
                                      &o->quantity.where};
        for (size_t i = 0; i < COUNT_OF(others); i++)
            request_unused(r, others[i], "with --pooled");
        return source_require_rows(data, 3, MAX_ROWS, err) &&
               report_pooled(out, data, o->windows, o->quantity.threshold, err);
    }
    if (o->method.drift)
        request_unused(r, &o->paper_windows, "with --drift, which needs a long range");
    range_list windows;
    quantity_list all = {0};
    const bool ok = choose_windows(o, data, &windows, err) &&
                    quantities_collect(&all, r, data, &o->quantity, err) &&
                    add_limits(out, data, &all, &windows, o, err);
    quantities_clear(&all);
    return ok;
}

static const option options[] = {
    SOURCE_OPTIONS,
    {"range", "LO:HI,...",
     "the window, or several (default: the last sixth of the layers; with --drift, all but the "
     "first sixth)",
     FIELD(limits_options, windows), .most = MAX_LENGTH},
    {"paper-windows", NULL,
     "put first the windows that give the paper's Table 3, as far as the data go, and add the part "
     "by_n in that table's shape",
     FIELD(limits_options, paper_windows)},
    {"pooled", NULL, "take medians over all positions, with the families unsplit",
     FIELD(limits_options, pooled)},
    OPTION_DRIFT(limits_options),
    QUANTITY_OPTIONS(limits_options),
    OPTION_METHOD_LEVEL(limits_options),
    OPTION_REPLICAS(limits_options, replicas),
    REPORT_OPTIONS,
    {0},
};

const command command_limits = {
    .name = "limits",
    .operands = "SOURCE",
    .summary = "the limit of any quantity (by default the paper's Table 3)",
    .description =
        "Estimates each family's median ratios, or the quantity --of, by the mean over a window, "
        "with an interval that allows for their slow waves. L3H is the limit of d/a in "
        "the HIGH family. S2 is the slope of a against the length left by openings in "
        "row 2, and W2 its slope against their number.",
    .example = "chomp limits -n 500 --range 400:499",
    .options = options,
    .options_size = sizeof(limits_options),
    .needs = NEEDS_LAYERS,
    .analyse = analyse,
};
