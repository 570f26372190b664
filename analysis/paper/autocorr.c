/* The paper's Figure 2: the autocorrelation of the last row's length, with the positions in
 * lexicographic order. Beside it are the first differences, the rank of one lag among its
 * neighbours, and the same at smaller n. */
#include "analysis/command/command.h"
#include "analysis/query/sequence.h"
#include "analysis/source/family.h"
#include "analysis/stats/autocorrelation.h"
#include "analysis/stats/series.h"
#include "common/report/quote.h"

#include <gsl/gsl_cdf.h>

typedef struct {
    sequence_choice cases;
    optional_window range;
    optional_whole max_lag, lag;
    const char *of;
} autocorr_options;

enum { DEFAULT_MAX_LAG = 350, PAPER_PERIOD = 112, REACH = 10 };

/* Neighbouring differences share a term, so the first few lags are a hundred times the rest, and
 * are not shown. A trend lasts for some lags more, which is no noise. */
enum { FIRST_SHOWN_LAG = 20, FIRST_NOISY_LAG = 61 };

typedef struct {
    const expr *of;
    series_axis axis;
    real_range span; /* on the axis */
    uint32_t lag, summed_lags, max_lag;
    lag_sums all;
    double control_n; /* at which the differences are kept too; NaN for none */
    report_table *lags, *peak, *differences, *noise;
} correlator;

/* The terms that share the place x are summed apart, and then joined to the rest. */
static bool add_terms(const correlator *c, lag_sums *piece, double x, const double *values,
                      size_t count, error *err)
{
    for (size_t i = 0; i < count; i++) {
        if (isnan(values[i]))
            return FAIL(
                err,
                "--of is undefined at %s = %.15g, and a sequence can have no holes; see --where",
                c->axis.name, x);
        if (!value_is_squarable(values[i], err)) return false;
    }
    if (!piece->products && !lag_sums_init(piece, c->summed_lags, err)) return false;
    lag_sums_add(piece, values, count);
    return true;
}

/* The least of 100, 200, 500, 1000, ... that is not below x. */
static double round_from(double x)
{
    double power = 100;
    while (5 * power < x)
        power *= 10;
    return x <= power ? power : x <= 2 * power ? 2 * power : 5 * power;
}

static double round_after(double x)
{
    return round_from(nextafter(x, INFINITY));
}

/* The last round n that is at most half of the span's end, if that has enough terms before it. */
static double choose_control(real_range span)
{
    double n = round_from(0);
    while (round_after(n) <= span.last / 2)
        n = round_after(n);
    return n <= span.last / 2 && n >= 2 * span.first ? n : NAN;
}

static column end_column(const correlator *c)
{
    return axis_column_among(&c->axis, c->axis.end_name,
                             "terms lag r r_before r_after rank r_differences rank_differences "
                             "first_lag last_lag sd low high z of_lags");
}

/* `usual`, unless that would leave too few lags, or pass the one that is tested. */
static uint32_t first_lag(const correlator *c, uint32_t usual, uint32_t otherwise)
{
    return c->max_lag > 2 * usual ? MIN(usual, c->lag) : otherwise;
}

/* The terms are far from independent, so the noise is measured by the spread over the lags. The
 * band is wide enough that normal noise stays within it at all of them, 19 times in 20. */
static void add_differences(const correlator *c, double n)
{
    const uint32_t shown = first_lag(c, FIRST_SHOWN_LAG, 1),
                   first = first_lag(c, FIRST_NOISY_LAG, shown);
    const double count = c->max_lag + 1 - first,
                 tested = autocorrelation_of_differences(&c->all, c->lag);
    if (isnan(autocorrelation_of_differences(&c->all, c->max_lag))) return;
    double sum = 0, squares = 0;
    uint32_t rank = 1;
    for (uint32_t lag = shown; lag <= c->max_lag; lag++) {
        const double r = autocorrelation_of_differences(&c->all, lag);
        CELLS(c->differences, NUM(n), NUM(lag), NUM(r));
        rank += r > tested;
        if (lag < first) continue;
        sum += r;
        squares += r * r;
    }
    const double mean = sum / count, sd = sqrt((squares - sum * mean) / (count - 1));
    const double reach = gsl_cdf_ugaussian_Qinv(0.025 / count) * sd;
    CELLS(c->noise, NUM(n), NUM(first), NUM(c->max_lag), NUM(sd), NUM(mean - reach),
          NUM(mean + reach), NUM((tested - mean) / sd), NUM(rank), NUM(c->max_lag + 1 - shown));
}

static void add_noise_tables(correlator *c, report *out)
{
    c->noise = report_add_table(
        out, "noise",
        "The spread of the differences' autocorrelation over the lags, "
        "a 95%% band for all of them at once, and lag %u in standard deviations and by rank",
        c->lag);
    c->noise->role = TABLE_DETAIL;
    COLUMNS(c->noise, end_column(c), INTEGER("first_lag"), INTEGER("last_lag"), FIXED("sd", 5),
            FIXED("low", 5), FIXED("high", 5), FIXED("z", 2), INTEGER("rank"), INTEGER("of_lags"));
    c->differences = report_add_table(
        out, "differences", "The differences' autocorrelation at each %s", c->axis.end_name);
    c->differences->role = TABLE_BULK;
    COLUMNS(c->differences, end_column(c), INTEGER("lag"), FIXED("r", 6));
}

/* Reports on the terms so far, which are those up to n on the axis. */
static void take_stock(const correlator *c, double n)
{
    const lag_sums *all = &c->all;
    if (n == c->span.last || n == c->control_n) add_differences(c, n);
    if (isnan(autocorrelation(all, c->lag + REACH))) return;
    CELLS(c->peak, NUM(n), NUM(all->count), NUM(c->lag), NUM(autocorrelation(all, c->lag - 1)),
          NUM(autocorrelation(all, c->lag)), NUM(autocorrelation(all, c->lag + 1)),
          NUM(lag_rank(all, autocorrelation, c->lag, REACH)),
          NUM(autocorrelation_of_differences(all, c->lag)),
          NUM(lag_rank(all, autocorrelation_of_differences, c->lag, REACH)));
}

static void choose_lags(correlator *c, const autocorr_options *o, uint32_t usual)
{
    c->max_lag = VALUE_OR(o->max_lag, MAX(usual, VALUE_OR(o->lag, 0)));
    c->lag = VALUE_OR(o->lag, MIN(PAPER_PERIOD, c->max_lag));
    c->summed_lags = MAX(c->max_lag, c->lag + REACH);
    c->control_n = choose_control(c->span);
}

/* `cases` says which terms there are, to end the caption. */
static bool begin_report(correlator *c, const char *of, const char *cases, report *out, error *err)
{
    c->lags = report_add_table(out, "lags", "The autocorrelation of %s at each lag %s", of, cases);
    c->lags->role = TABLE_BULK;
    COLUMNS(c->lags, INTEGER("lag"), FIXED("r", 6), FIXED("r_differences", 6));
    c->peak = report_add_table(out, "peak", "Lag %u of %s, and its rank among the lags within %d",
                               c->lag, of, REACH);
    c->peak->role = TABLE_EVIDENCE;
    COLUMNS(c->peak, end_column(c), INTEGER("terms"), INTEGER("lag"), FIXED("r_before", 6),
            FIXED("r", 6), FIXED("r_after", 6), INTEGER("rank"), FIXED("r_differences", 5),
            INTEGER("rank_differences"));
    add_noise_tables(c, out);
    return lag_sums_init(&c->all, c->summed_lags, err);
}

static bool end_report(const correlator *c, report *out, error *err)
{
    if (isnan(autocorrelation(&c->all, c->summed_lags)))
        return FAIL_SHORT(err,
                          "the sequence is constant, or too short for lag %u; use %s or "
                          "a smaller --max-lag",
                          c->summed_lags, c->axis.longer);
    for (uint32_t lag = 0; lag <= c->max_lag; lag++)
        CELLS(c->lags, NUM(lag), NUM(autocorrelation(&c->all, lag)),
              NUM(autocorrelation_of_differences(&c->all, lag)));
    const size_t last = report_rows(c->peak) - 1;
    report_summary(out,
                   "At lag %u the autocorrelation is %s, which has rank %s among the lags within "
                   "%d. A period would have rank 1.",
                   c->lag, QUOTE(c->peak, last, "r"), QUOTE(c->peak, last, "rank"), REACH);
    report_note(out,
                "A real period would have rank 1 at every %s. The differences remove the slow "
                "rise and fall that makes all nearby lags correlate.",
                c->axis.end_name);
    return true;
}

/* ---- Positions are too many to hold, so they stream, one piece to a layer. ---- */

static bool add_cases(const void *context, void *state, const expr_block *cases, error *err)
{
    const correlator *c = context;
    double values[EXPR_BLOCK];
    return expr_evaluate(c->of, cases, values, err) &&
           add_terms(c, state, cases->a, values, cases->count, err);
}

static bool end_layer(void *context, void *state, uint32_t a, error *err)
{
    (void)err;
    correlator *c = context;
    const lag_sums *layer = state;
    if (layer->count) lag_sums_join(&c->all, layer);
    if (a == c->span.last || a == round_from(a)) take_stock(c, a);
    return true;
}

static void release_layer(void *state)
{
    lag_sums_clear(state);
}

static bool correlate_stream(correlator *c, query *q, const autocorr_options *o, report *out,
                             error *err)
{
    const domain *over = query_open_domain(q, err);
    if (!over) return false;
    const char *of = o->of ? o->of : over->response.text;
    c->axis = layer_axis(over->whole.last);
    c->span = window_of(over->span);
    choose_lags(c, o, DEFAULT_MAX_LAG);
    const question_spec spec = {{c, sizeof(lag_sums), add_cases, end_layer, release_layer},
                                {{of, &c->of}}};
    return query_ask(q, &spec, err) && begin_report(c, of, query_describe(q).text, out, err) &&
           source_require_whole(over->data, err) && query_run(q, err) && end_report(c, out, err);
}

/* ---- Any other cases make a series. ---- */

/* Joins the terms from `*next` on, as far as n on the axis. */
static bool join_up_to(correlator *c, const series *terms, size_t *next, double n, error *err)
{
    bool ok = true;
    while (ok && *next < terms->count && terms->x[*next] <= n) {
        const size_t first = *next;
        while (*next < terms->count && terms->x[*next] == terms->x[first])
            (*next)++;
        lag_sums piece = {0};
        ok = add_terms(c, &piece, terms->x[first], terms->y + first, *next - first, err);
        if (ok) lag_sums_join(&c->all, &piece);
        lag_sums_clear(&piece);
    }
    return ok;
}

static bool join_all(correlator *c, const series *terms, error *err)
{
    size_t next = 0;
    double n = fmin(round_from(c->span.first), c->span.last);
    while (join_up_to(c, terms, &next, n, err)) {
        take_stock(c, n);
        if (n == c->span.last) return true;
        n = fmin(round_after(n), c->span.last);
    }
    return false;
}

static bool correlate_series(correlator *c, sequence_set *set, const autocorr_options *o,
                             report *out, error *err)
{
    const char *of = o->of ? o->of : set->over->response.text;
    if (!*of) return FAIL(err, "over %s, give --of E --against X", set->over->kind->name);
    optional_window window = o->range;
    series terms;
    if (!source_require_whole(set->over->data, err) ||
        !sequences_run_terms(set, of, &window, &terms, err))
        return false;
    c->axis = set->axis;
    c->span = window.value;
    const double steps =
        fmax((c->span.last - c->span.first) / c->axis.spacing, (double)terms.count - 1);
    choose_lags(c, o, (uint32_t)fmin(DEFAULT_MAX_LAG, steps / 4 + 1));
    sequences_note(set, out);
    return begin_report(c, of, sequences_describe(set, c->span).text, out, err) &&
           join_all(c, &terms, err) && end_report(c, out, err);
}

/* The positions have an order of their own, so the range chooses layers whatever --against says. */
static bool correlate_positions(correlator *c, const request *r, source *data, report *out,
                                error *err)
{
    const autocorr_options *o = r->options;
    request_unused(r, &o->cases.against, "except over layers, columns or records");
    case_scope in_range = o->cases.scope;
    in_range.range.given = o->range.given;
    if (o->range.given && !window_to_range(o->range.value, &in_range.range.value, err))
        return false;
    query *q = query_open(r, data, o->cases.against ? &in_range : &o->cases.scope, err);
    const bool ok = q && correlate_stream(c, q, o, out, err);
    query_close(q);
    return ok;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const autocorr_options *o = r->options;
    const domain_kind *kind = scope_domain(&o->cases.scope, data);
    correlator c = {0};
    sequence_set set = {0};
    const bool ok = domain_is_layered(kind) && !kind->is_sequence
                        ? correlate_positions(&c, r, data, out, err)
                        : sequences_open(&set, r, data, &o->cases, err) &&
                              correlate_series(&c, &set, o, out, err);
    sequences_clear(&set);
    lag_sums_clear(&c.all);
    return ok;
}

static bool prepare(request *r, error *err)
{
    autocorr_options *o = r->options;
    return sequence_prepare(r, &o->cases, o->range, err);
}

static const option options[] = {
    SOURCE_OPTIONS,
    OPTION_AGAINST(autocorr_options, cases.against),
    OPTION_OVER_OR(autocorr_options, cases.scope.over, "positions"),
    {"where", "EXPR", "only the cases in which this is true",
     FIELD(autocorr_options, cases.scope.where)},
    {"range", "LO:HI", "the part of the axis to use (default: all)",
     FIELD(autocorr_options, range)},
    OPTION_LET(autocorr_options, cases.scope.definitions),
    OPTION_THRESHOLD_AT(autocorr_options, cases.scope.threshold),
    OPTION_MAX_C(autocorr_options, cases.scope.max_c),
    {"max-lag", "L", "the longest lag (default 350; for a series, at most a quarter of its length)",
     FIELD(autocorr_options, max_lag), .least = 1, .most = MOST_LAG},
    {"lag", "L", "the lag to test for a peak (default 112)", FIELD(autocorr_options, lag),
     .least = 1, .most = MOST_LAG},
    {"of", "EXPR",
     "correlate this expression (default: d; over triples, extends; over layers, median_d)",
     FIELD(autocorr_options, of)},
    REPORT_OPTIONS,
    {0},
};

const command command_autocorr = {
    .name = "autocorr",
    .operands = "SOURCE",
    .summary = "the autocorrelation of d (the paper's Figure 2)",
    .description =
        "Looks for a period in the lengths of the last row, as the paper's Figure 2 does. It takes "
        "the P-positions in lexicographic order, and gives the autocorrelation of d and of its "
        "first differences. To test for a peak at --lag, it ranks that lag among its neighbours at "
        "several n. With --of E --against X, the sequence is E over any records, in order of X.",
    .example = "chomp autocorr -n 200 --max-lag 150",
    .options = options,
    .options_size = sizeof(autocorr_options),
    .needs = NEEDS_LAYERS,
    .prepare = prepare,
    .analyse = analyse,
};
