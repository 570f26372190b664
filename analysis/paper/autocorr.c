/* The paper's Figure 2: the autocorrelation of the last row's length, with the positions in
 * lexicographic order. Beside it are the first differences, the rank of one lag among its
 * neighbours, and the same at smaller n. */
#include "analysis/command/command.h"
#include "analysis/query/query.h"
#include "analysis/stats/autocorrelation.h"
#include "analysis/stats/series.h"

#include <gsl/gsl_cdf.h>

typedef struct {
    case_scope scope;
    optional_whole max_lag, lag;
    const char *of;
} autocorr_options;

enum { DEFAULT_MAX_LAG = 350, PAPER_PERIOD = 112, REACH = 10 };

/* Neighbouring differences share a term, so the first few lags are a hundred times the rest. */
enum { FIRST_NOISY_LAG = 20 };

typedef struct {
    const expr *of;
    uint32_t lag, summed_lags, n;
    lag_sums all;
    report_table *peak;
    uint32_t max_lag, control_n; /* at which the differences are kept too; 0 for none */
    report_table *differences, *noise;
} correlator;

static bool add_cases(const void *context, void *state, const expr_block *cases, error *err)
{
    const correlator *c = context;
    lag_sums *layer = state;
    double values[EXPR_BLOCK];
    if (!expr_evaluate(c->of, cases, values, err)) return false;
    for (size_t i = 0; i < cases->count; i++) {
        if (isnan(values[i]))
            return FAIL(
                err, "--of is undefined in layer %u, and a sequence can have no holes; see --where",
                cases->a);
        if (!value_is_squarable(values[i], err)) return false;
    }
    if (!layer->products && !lag_sums_init(layer, c->summed_lags, err)) return false;
    lag_sums_add(layer, values, cases->count);
    return true;
}

/* 100, 200, 500, 1000, ... */
static bool is_round(uint32_t a)
{
    while (a > 500 && a % 10 == 0)
        a /= 10;
    return a == 100 || a == 200 || a == 500;
}

/* The last round n that is at most half of the last layer, if that has enough layers before it. */
static uint32_t choose_control(range layers)
{
    uint32_t n = layers.last / 2;
    while (n > 0 && !is_round(n))
        n--;
    return n >= 2 * layers.first ? n : 0;
}

/* The terms are far from independent, so the noise is measured by the spread over the lags. The
 * band is wide enough that normal noise stays within it at all of them, 19 times in 20. */
static void add_differences(const correlator *c, uint32_t n)
{
    const uint32_t first = c->max_lag > 2 * FIRST_NOISY_LAG ? MIN(FIRST_NOISY_LAG, c->lag) : 1;
    const double count = c->max_lag + 1 - first;
    if (isnan(autocorrelation_of_differences(&c->all, c->max_lag))) return;
    double sum = 0, squares = 0;
    for (uint32_t lag = first; lag <= c->max_lag; lag++) {
        const double r = autocorrelation_of_differences(&c->all, lag);
        CELLS(c->differences, NUM(n), NUM(lag), NUM(r));
        sum += r;
        squares += r * r;
    }
    const double mean = sum / count, sd = sqrt((squares - sum * mean) / (count - 1));
    const double reach = gsl_cdf_ugaussian_Qinv(0.025 / count) * sd;
    CELLS(c->noise, NUM(n), NUM(first), NUM(c->max_lag), NUM(sd), NUM(mean - reach),
          NUM(mean + reach), NUM((autocorrelation_of_differences(&c->all, c->lag) - mean) / sd));
}

static void add_noise_tables(correlator *c, report *out)
{
    c->noise =
        report_add_table(out, "noise",
                         "The spread of the differences' autocorrelation over the lags, "
                         "a 95%% band for all of them at once, and lag %u in standard deviations",
                         c->lag);
    COLUMNS(c->noise, INTEGER("n"), INTEGER("first_lag"), INTEGER("last_lag"), FIXED("sd", 5),
            FIXED("low", 5), FIXED("high", 5), FIXED("z", 2));
    c->differences =
        report_add_table(out, "differences", "The differences' autocorrelation at each n");
    c->differences->bulky = true;
    COLUMNS(c->differences, INTEGER("n"), INTEGER("lag"), FIXED("r", 6));
}

static bool end_layer(void *context, void *state, uint32_t a, error *err)
{
    (void)err;
    correlator *c = context;
    const lag_sums *layer = state, *all = &c->all;
    if (layer->count) lag_sums_join(&c->all, layer);
    if (a == c->n || a == c->control_n) add_differences(c, a);
    if ((a != c->n && !is_round(a)) || isnan(autocorrelation(all, c->lag + REACH))) return true;
    CELLS(c->peak, NUM(a), NUM(all->count), NUM(c->lag), NUM(autocorrelation(all, c->lag - 1)),
          NUM(autocorrelation(all, c->lag)), NUM(autocorrelation(all, c->lag + 1)),
          NUM(lag_rank(all, autocorrelation, c->lag, REACH)),
          NUM(autocorrelation_of_differences(all, c->lag)),
          NUM(lag_rank(all, autocorrelation_of_differences, c->lag, REACH)));
    return true;
}

static void release_layer(void *state)
{
    lag_sums_clear(state);
}

static void choose_lags(correlator *c, const autocorr_options *o, const domain *over)
{
    const range span = over->span;
    const uint32_t usual = over->kind->is_sequence
                               ? MIN(DEFAULT_MAX_LAG, (span.last - span.first) / 4 + 1)
                               : DEFAULT_MAX_LAG;
    c->max_lag = VALUE_OR(o->max_lag, MAX(usual, VALUE_OR(o->lag, 0)));
    c->lag = VALUE_OR(o->lag, MIN(PAPER_PERIOD, c->max_lag));
    c->summed_lags = MAX(c->max_lag, c->lag + REACH);
    c->n = span.last;
    c->control_n = choose_control(span);
}

static bool correlate(correlator *c, query *q, const char *of, report *out, error *err)
{
    const question_spec spec = {{c, sizeof(lag_sums), add_cases, end_layer, release_layer},
                                {{of, &c->of}}};
    if (!query_ask(q, &spec, err)) return false;
    report_table *lags = report_add_table(out, "lags", "The autocorrelation of %s at each lag %s",
                                          of, query_describe(q).text);
    lags->bulky = true;
    COLUMNS(lags, INTEGER("lag"), FIXED("r", 6), FIXED("r_differences", 6));
    c->peak = report_add_table(out, "peak", "Lag %u of %s, and its rank among the lags within %d",
                               c->lag, of, REACH);
    COLUMNS(c->peak, INTEGER("n"), INTEGER("terms"), INTEGER("lag"), FIXED("r_before", 6),
            FIXED("r", 6), FIXED("r_after", 6), INTEGER("rank"), FIXED("r_differences", 5),
            INTEGER("rank_differences"));
    add_noise_tables(c, out);
    if (!source_require_whole(query_domain(q)->data, err) ||
        !lag_sums_init(&c->all, c->summed_lags, err) || !query_run(q, err))
        return false;
    if (isnan(autocorrelation(&c->all, c->summed_lags)))
        return FAIL_SHORT(err,
                          "the sequence is constant, or too short for lag %u; use a larger n or "
                          "a smaller --max-lag",
                          c->summed_lags);
    for (uint32_t lag = 0; lag <= c->max_lag; lag++)
        CELLS(lags, NUM(lag), NUM(autocorrelation(&c->all, lag)),
              NUM(autocorrelation_of_differences(&c->all, lag)));
    report_note(out, "A real period would have rank 1 at every n. The differences remove the slow "
                     "rise and fall that makes all nearby lags correlate.");
    return true;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const autocorr_options *o = r->options;
    correlator c = {0};
    query *q = query_open(r, data, &o->scope, err);
    const domain *over = q ? query_open_domain(q, err) : NULL;
    if (over) choose_lags(&c, o, over);
    const bool ok = over && correlate(&c, q, o->of ? o->of : over->response.text, out, err);
    lag_sums_clear(&c.all);
    query_close(q);
    return ok;
}

static const option options[] = {
    SOURCE_OPTIONS,
    LAYERED_SCOPE_OPTIONS(autocorr_options),
    {"max-lag", "L", "the longest lag (default 350; over layers, at most a quarter of them)",
     FIELD(autocorr_options, max_lag), .least = 1, .most = MOST_LAG},
    {"lag", "L", "the lag to test for a peak (default 112)", FIELD(autocorr_options, lag),
     .least = 1, .most = MOST_LAG},
    {"of", "EXPR", "correlate this expression (default: d, or extends, or median_d)",
     FIELD(autocorr_options, of)},
    REPORT_OPTIONS,
    {0},
};

const command command_autocorr = {
    .name = "autocorr",
    .operands = "SOURCE",
    .summary = "the autocorrelation of d (the paper's Figure 2)",
    .description =
        "Takes the positions in lexicographic order, and correlates the last row's length, and its "
        "first differences, with themselves. One lag is ranked among its neighbours at several n.",
    .example = "chomp autocorr -n 200 --max-lag 150",
    .options = options,
    .options_size = sizeof(autocorr_options),
    .needs = NEEDS_LAYERS,
    .analyse = analyse,
};
