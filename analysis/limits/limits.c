/* The limit of any quantity; by default the paper's Table 3, of each family's median ratios. Beside
 * it are an interval, a check of such intervals on the data themselves, and the opening slopes.
 *
 * The estimates and their check need only series (stats/estimator.h, stats/agreement.h). --replicas
 * and --pooled are other ways to measure the same limits, and have files of their own. */
#include "analysis/game/slope.h"
#include "analysis/limits/cautions.h"
#include "analysis/limits/limits_by_n.h"
#include "analysis/limits/pooled.h"
#include "analysis/limits/quantity.h"
#include "analysis/limits/replicas.h"
#include "analysis/stats/agreement.h"
#include "common/report/quote.h"

typedef struct {
    window_list windows;
    bool paper_windows, pooled;
    quantity_choice quantity;
    estimator method;
    uint32_t replicas;
} limits_options;

/* With --by, a group that has too few points is left blank, unless all have. */
static bool add_window(report_table *t, const quantity_list *all, real_range window,
                       const limits_options *o, divergences *failed, error *err)
{
    size_t estimated = 0;
    for (const quantity *q = all->items; q < all->items + all->count; q++) {
        if (q->has_default_windows) window = quantity_window(q, &o->method, window.last);
        estimate limit;
        convergence verdict = {0};
        const bool found = quantity_estimate(q, &o->method, window, &limit, &verdict, err);
        if (!found && !(o->quantity.by && lacks_data(err))) return false;
        if (!found) limit = (estimate){NAN, NAN, NAN, NAN};
        estimated += found;
        CELLS(t, STR(q->name), NUM(window.first), NUM(window.last), STR(q->formula),
              ESTIMATE_CELLS(limit), limit.freedom ? NUM(limit.freedom) : BLANK);
        if (o->quantity.by) CELLS(t, NUM(q->group));
        CELLS(t, found ? CONVERGENCE_CELL(verdict) : BLANK);
        divergences_add(failed, q, verdict);
    }
    return estimated > 0;
}

/* The same estimates again, with one row for each quantity and one column for each window. */
static void add_by_window(report *out, const report_table *limits, const window_list *windows)
{
    report_table *t = report_add_table(out, "by_window", "The limits as estimated on each window");
    t->role = TABLE_DETAIL;
    COLUMNS(t, SYMBOL("limit"));
    for (size_t w = 0; w < windows->count; w++)
        COLUMNS(t, FIXED(window_text(windows->items[w]).text, 5));
    /* `limits` has the quantities in the same order for each window in turn. */
    const size_t each = report_rows(limits) / MAX(windows->count, 1);
    for (size_t i = 0; i < each; i++) {
        CELLS(t, report_cell(limits, i, "limit"));
        for (size_t w = 0; w < windows->count; w++)
            CELLS(t, report_cell(limits, w * each + i, "estimate"));
    }
}

static bool has_interval(const report_table *limits)
{
    return isfinite(report_number(limits, report_row_of_largest(limits, "high"), "high"));
}

static double earliest_end(const window_list *windows)
{
    double end = INFINITY;
    for (size_t w = 0; w < windows->count; w++)
        end = fmin(end, windows->items[w].last);
    return end;
}

/* " on LO:HI", or nothing if the last `count` rows differ in that: a slope has its own window. */
static short_text shared_window(const report_table *t, size_t count)
{
    const char *from = t->columns[1].name, *to = t->columns[2].name;
    const size_t last = report_rows(t) - 1;
    const real_range window = {report_number(t, last, from), report_number(t, last, to)};
    for (size_t row = last + 1 - count; row < last; row++)
        if (report_number(t, row, from) != window.first) return (short_text){""};
    return text_format(" on %s", window_text(window).text);
}

/* The last `count` rows are those of the last window. The usual quantities are each family's ratios
 * in turn, and the last ratio of each stands for them, since it is the one that parts the families.
 */
static void sum_up(report *out, const report_table *t, size_t count, const limits_options *o)
{
    const bool are_usual = !o->quantity.name && !o->quantity.by && o->quantity.of.count == 0;
    const size_t step = are_usual ? MAX(count / FAMILIES, 1) : 1, last = report_rows(t) - 1;
    quoted_list found = quote_intervals(t, last - count + step, step, "limit");
    if (found.count == 0) return;
    short_text of = {""};
    if (are_usual) {
        of = text_format(" of the median %s", QUOTE(t, last, "ratio"));
    } else if (count == 1) {
        of = text_format(" of %s", QUOTE(t, last, "limit"));
        const double low = report_number(t, last, "low"), high = report_number(t, last, "high");
        snprintf(found.text, sizeof found.text, "%s", quote_interval(out, low, high).text);
    }
    if (o->method.drift)
        report_summary(out, "The limit%s is from %s (%g%%, allowing for drift).", of.text,
                       found.text, 100 * o->method.level);
    else
        report_summary(out, "The level%s%s is from %s (%g%%, not allowing for drift).", of.text,
                       shared_window(t, count).text, found.text, 100 * o->method.level);
    if (!o->method.drift) report_advice(out, "Add --drift for an interval for the limit itself.");
}

static bool add_limits(report *out, const quantity_list *all, const window_list *windows,
                       const limits_options *o, error *err)
{
    const char *own = o->quantity.of.count > 1 ? "each quantity" : quantity_own(&o->quantity);
    if (o->quantity.name) own = all->count > 1 ? "each expression" : all->items->name;
    report_table *t = report_add_table(out, "limits", "The %s of %s%s, with %g%% intervals",
                                       o->quantity.name  ? "estimate"
                                       : o->method.drift ? "limit"
                                                         : "mean",
                                       own ? own : "the layer medians in each family",
                                       sequences_against(&all->from).text, 100 * o->method.level);
    COLUMNS(t, SYMBOL("limit"), WINDOW_COLUMNS(&all->axis), TEXT("ratio"), ESTIMATE_COLUMNS(7),
            DETAIL(INTEGER("df")));
    if (o->quantity.by) COLUMNS(t, GENERAL("group", 6));
    COLUMNS(t, CONVERGENCE_COLUMN);
    divergences failed = {0};
    for (size_t w = 0; w < windows->count; w++)
        if (!add_window(t, all, windows->items[w], o, &failed, err)) return false;
    divergences_report(&failed, out);
    sum_up(out, t, all->count, o);
    if (windows->count > 1) add_by_window(out, t, windows);
    sequences_note(&all->from, out);
    if (o->quantity.by)
        report_caution(out, "A group is left blank if it has too few points for an interval.");
    if (!has_interval(t)) return true;
    estimator_note(out, &o->method, &all->axis);
    if (o->method.drift || !failed.first)
        report_note(out,
                    "Quote the interval from low to high. standard_error is only its half-width "
                    "over Student's t, which is large with so few degrees of freedom (df).");
    return true;
}

/* One quantity gives too few pairs for a rate, so the pairs of all are counted together. */
static bool add_agreement(report *out, const quantity_list *all, double level, error *err)
{
    report_table *t = report_add_table(
        out, "agreement", "How often estimates from disjoint windows of %s agree, at %g%%",
        window_text(agreement_span(&all->axis)).text, 100 * level);
    t->role = TABLE_DETAIL;
    COLUMNS(t, INTEGER("windows"), INTEGER("pairs"), INTEGER("agreeing"), FIXED("rate", 3));
    for (uint32_t windows = AGREEMENT_MOST_WINDOWS / 2; windows <= AGREEMENT_MOST_WINDOWS;
         windows *= 2) {
        agreement sum = {0};
        for (size_t i = 0; i < all->count; i++)
            if (!agreement_add(&sum, &all->items[i].points, windows, level, err)) return false;
        CELLS(t, NUM(windows), NUM(sum.pairs), NUM(sum.agreeing),
              NUM((double)sum.agreeing / (double)sum.pairs));
    }
    return true;
}

/* The paper's windows, if they are wanted, and then the user's. */
static bool take_given_windows(const limits_options *o, const source *data, window_list *windows,
                               error *err)
{
    for (size_t i = 0; o->paper_windows && !o->method.drift && i < PAPER_SIZES; i++)
        if (paper_sizes[i].window.last <= data->n)
            windows->items[windows->count++] = window_of(paper_sizes[i].window);
    if (windows->count + o->windows.count > MOST_ITEMS)
        return FAIL(err, "give at most %d windows", MOST_ITEMS);
    for (size_t i = 0; i < o->windows.count; i++)
        windows->items[windows->count++] = o->windows.items[i];
    return true;
}

/* What only layers have: the two families, and the slopes of the openings. */
static bool add_about_layers(report *out, source *data, const window_list *windows,
                             const limits_options *o, error *err)
{
    if (o->quantity.cases.scope.where || o->quantity.by || o->quantity.name) return true;
    if (o->quantity.of.count > 0) {
        if (data->rows >= 3)
            report_caution(out,
                           "This mixes the two families, which may have limits of their own: try "
                           "--where high and --where low, or --by high.");
        return true;
    }
    uint32_t last_a = 0;
    for (size_t w = 0; w < windows->count; w++)
        last_a = MAX(last_a, (uint32_t)windows->items[w].last);
    report_note(out,
                "A slope is left blank if its row has fewer than %d openings, or for W, if layers "
                "are missing.",
                SLOW_NOISE_LEAST_POINTS);
    families f;
    return families_init(&f, data, o->quantity.cases.scope.threshold, err) &&
           report_opening_slopes(out, &f, last_a, &o->method, TABLE_EVIDENCE, err);
}

static bool report_estimates(const request *r, source *data, report *out, error *err)
{
    const limits_options *o = r->options;
    window_list windows = {0};
    quantity_list all = {0};
    bool ok = take_given_windows(o, data, &windows, err) &&
              quantities_collect(&all, r, data, &o->quantity, windows.items, windows.count, err);
    if (ok && o->paper_windows && !all.from.is_by_layer)
        ok = FAIL(err, "--paper-windows are ranges of layers; give windows of %s with --range",
                  all.axis.name);
    if (ok && o->windows.count == 0)
        windows.items[windows.count++] = estimator_window(&o->method, &all.axis);
    ok = ok && add_limits(out, &all, &windows, o, err) &&
         (!all.from.is_by_layer || add_about_layers(out, data, &windows, o, err));
    if (ok && o->method.drift && has_interval(report_find(out, "limits")))
        caution_if_short(r, &all, earliest_end(&windows), true, out);
    if (ok && !o->method.drift && !o->quantity.name) {
        ok = add_agreement(out, &all, o->method.level, err);
        if (o->paper_windows)
            report_limits_by_n(out, report_find(out, "limits"), &windows, data, o->method.level);
    }
    quantities_clear(&all);
    return ok;
}

static bool windows_as_layers(const window_list *windows, range_list *layers, error *err)
{
    for (layers->count = 0; layers->count < windows->count; layers->count++)
        if (!window_to_range(windows->items[layers->count], &layers->items[layers->count], err))
            return false;
    return true;
}

static bool prepare(request *r, error *err)
{
    limits_options *o = r->options;
    o->quantity.takes_several = true;
    if (!o->replicas && !o->pooled) {
        if (o->quantity.name) request_unused(r, &o->paper_windows, "with --limit");
        o->paper_windows = o->paper_windows && !o->quantity.name;
        return quantity_prepare(r, &o->quantity, err);
    }
    request_unused(r, &o->quantity.name, o->replicas ? "with --replicas" : "with --pooled");
    o->quantity.name = NULL;
    quantity_keep_to_layers(r, &o->quantity, o->replicas ? "with --replicas" : "with --pooled");
    return true;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const limits_options *o = r->options;
    range_list layers = {0};
    if ((o->replicas || o->pooled) && !windows_as_layers(&o->windows, &layers, err)) return false;
    if (o->replicas) {
        request_unused(r, &o->pooled, "with --replicas");
        request_unused(r, &o->paper_windows, "with --replicas");
        request_unused(r, &o->method.drift, "with --replicas, which compares windows");
        const replica_options games = {o->replicas, layers, o->quantity, o->method.level};
        return report_replicas(out, data, &games, err);
    }
    if (o->pooled) {
        request_unused(r, &o->method.level, "with --pooled, whose medians are exact");
        const void *const others[] = {&o->paper_windows, &o->method.drift, &o->quantity.of,
                                      &o->quantity.cases.scope.where};
        for (size_t i = 0; i < COUNT_OF(others); i++)
            request_unused(r, others[i], "with --pooled");
        return source_require_rows(data, 3, MAX_ROWS, err) &&
               report_pooled(out, data, layers, o->quantity.cases.scope.threshold, err);
    }
    if (o->method.drift)
        request_unused(r, &o->paper_windows, "with --drift, which needs a long range");
    return report_estimates(r, data, out, err);
}

static const option options[] = {
    SOURCE_OPTIONS,
    {"range", "LO:HI,...",
     "the window, or several (default: the last sixth of the axis; with --drift, all but the "
     "first sixth)",
     FIELD(limits_options, windows)},
    {"paper-windows", NULL,
     "start with the windows of the paper's Table 3, as far as the data go, and add a table in its "
     "layout (--part by_n)",
     FIELD(limits_options, paper_windows)},
    {"pooled", NULL,
     "take medians over all positions, of both families together, and not layer "
     "by layer",
     FIELD(limits_options, pooled)},
    OPTION_DRIFT(limits_options),
    {"limit", "EXPR", LIMIT_HELP, FIELD(limits_options, quantity.name)},
    QUANTITY_OPTIONS(limits_options, OF_HELP "; may be repeated"),
    {"by", "EXPR", "estimate a separate limit for each value of EXPR",
     FIELD(limits_options, quantity.by)},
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
        "Estimates the limits L1H to L3L of the median ratios, and the slopes S2 to S4 and W2 to "
        "W4. Use --limit for one of them or a formula in them, such as L3H/L3L, and --of for a "
        "quantity of your own. A limit is estimated by the mean over a window, with an interval "
        "that allows "
        "for slow waves. Add --drift for an interval for the limit itself. With --of E --against "
        "X, the data may be any records. The output says `no` under `converges` if a quantity "
        "diverges, or approaches its limit too slowly to tell; --drift then gives no interval. "
        "That test sees only trends: a quantity that oscillates, such as sin(a), passes, and gets "
        "an interval for its average.",
    .example = "chomp limits -n 500 --range 400:499",
    .options = options,
    .options_size = sizeof(limits_options),
    .needs = NEEDS_LAYERS,
    .prepare = prepare,
    .analyse = analyse,
};
