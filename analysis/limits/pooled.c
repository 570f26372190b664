/* The positions are too many to sort, but within a layer a ratio x/a takes only a + 1 values. So
 * each layer keeps a cumulative histogram of each row. The number of ratios up to any t is then
 * one look-up in each layer, and bisection on t finds the k-th ratio exactly. */
#include "analysis/limits/pooled.h"

#include "analysis/source/family.h"
#include "common/invariant.h"
#include "common/quantile.h"
#include "common/report/quote.h"
#include "common/system/memory.h"

#include <stdlib.h>

typedef struct {
    uint32_t rows;
    uint32_t **at_most; /* [a][(row - 1) * (a + 1) + x]: positions whose row is no longer than x */
} pool;

static const uint32_t *counts_of(const pool *p, uint32_t a, uint32_t row)
{
    return p->at_most[a] + (size_t)(row - 1) * (a + 1);
}

/* Takes over the layer's histograms, and makes them cumulative. */
static bool keep_histograms(void *context, void *state, uint32_t a, error *err)
{
    pool *p = context;
    tally *t = state;
    if (t->count == 0) return FAIL(err, "layer %u has no position", a);
    if (!tally_make_histograms(t, p->rows, a, err)) return false;
    uint32_t *count = p->at_most[a] = t->histograms;
    t->histograms = NULL;
    for (uint32_t row = 1; row < p->rows; row++, count += a + 1)
        for (uint32_t x = 1; x <= a; x++)
            count[x] += count[x - 1];
    return true;
}

/* Every layer's histograms stay, and on average they are half as long as the last one's. */
static holding pool_holds(const void *context, pass_size size)
{
    holding held = tallies_hold(context, size);
    held.in_all += held.per_layer * size.n / 2;
    return held;
}

/* Ratios are compared through x <= t * a with t a multiple of 1/GRID. That is fine enough to part
 * any two ratios, and coarse enough for the product to be exact. */
#define GRID (UINT64_C(1) << 42)

/* How many positions in these layers have a ratio of at most t/GRID. */
static uint64_t count_up_to(const pool *p, range layers, uint32_t row, uint64_t t)
{
    uint64_t count = 0;
    for (uint32_t a = layers.first; a <= layers.last; a++)
        count += counts_of(p, a, row)[t * a / GRID];
    return count;
}

typedef struct {
    const pool *from;
    range layers;
    uint32_t row;
} ratios;

static double kth_ratio(void *context, uint64_t k)
{
    const ratios *r = context;
    INVARIANT(k < count_up_to(r->from, r->layers, r->row, GRID));
    uint64_t low = 0, high = GRID;
    while (low < high) {
        const uint64_t middle = (low + high) / 2;
        if (count_up_to(r->from, r->layers, r->row, middle) > k)
            high = middle;
        else
            low = middle + 1;
    }
    /* The k-th ratio is the greatest fraction x/a that is not above the grid point found. */
    double ratio = 0;
    for (uint32_t a = r->layers.first; a <= r->layers.last; a++) {
        const uint64_t x = high * a / GRID;
        ratio = fmax(ratio, (double)x / a);
    }
    return ratio;
}

static double quantile(const pool *p, range layers, uint32_t row, double share)
{
    return quantile_of(count_up_to(p, layers, row, GRID), share, kth_ratio,
                       &(ratios){p, layers, row});
}

/* Each family's last layer is set beside one a quarter as far out, to show whether the spread
 * shrinks. */
static void add_spread(report *out, const pool *p, const families *f)
{
    report_table *t = report_add_table(out, "spread", "The spread of %s within single layers",
                                       ratio_name(f->rows - 1, f->rows).text);
    t->role = TABLE_EVIDENCE;
    COLUMNS(t, TEXT("layer"), INTEGER("a"), FIXED("min", 3), FIXED("q25", 3), FIXED("median", 3),
            FIXED("q75", 3), FIXED("max", 3), FIXED("quartile_range", 3));
    for (family which = 0; which < FAMILIES; which++) {
        for (uint32_t part = 4; part >= 1; part /= 4) {
            const layer_summary *layer = family_last_layer(f, which, f->n / part);
            if (!layer) continue;
            CELLS(t,
                  STR(text_format("%s %s", part == 1 ? "last" : "early", family_name(which)).text),
                  NUM(layer->a));
            double quartiles[5];
            for (size_t i = 0; i < COUNT_OF(quartiles); i++) {
                quartiles[i] = quantile(p, (range){layer->a, layer->a}, f->rows - 1, (double)i / 4);
                CELLS(t, NUM(quartiles[i]));
            }
            CELLS(t, NUM(quartiles[3] - quartiles[1]));
        }
    }
}

/* The mean of the layer medians is the families' means, weighted by their densities. */
static double mixture(const families *f, range layers, uint32_t row)
{
    double sum = 0;
    for (const layer_summary *layer = f->layers; layer < f->end; layer++)
        if (range_holds(layers, layer->a)) sum += layer_ratio(layer, row);
    return sum / (layers.last - layers.first + 1);
}

static void add_windows(report *out, const pool *p, const families *f, const range_list *windows)
{
    report_table *t = report_add_table(
        out, "pooled", "Medians over all positions, and the mixture of the families");
    COLUMNS(t, TEXT("limit"), INTEGER("first_a"), INTEGER("last_a"), TEXT("ratio"),
            INTEGER("positions"), FIXED("median", 5), FIXED("mixture", 5));
    for (const range *w = windows->items; w < windows->items + windows->count; w++)
        for (uint32_t row = 1; row < f->rows; row++)
            CELLS(t, STR(text_format("L%u", row).text), NUM(w->first), NUM(w->last),
                  STR(ratio_name(row, f->rows).text), NUM(count_up_to(p, *w, row, GRID)),
                  NUM(quantile(p, *w, row, 0.5)), NUM(mixture(f, *w, row)));
    const size_t last = report_rows(t) - 1;
    report_summary(out,
                   "Over all positions with a from %s to %s, the median of %s is %s. That is exact "
                   "for those layers, and is not an estimate of a limit.",
                   QUOTE(t, last, "first_a"), QUOTE(t, last, "last_a"), QUOTE(t, last, "ratio"),
                   QUOTE(t, last, "median"));
}

bool report_pooled(report *out, source *data, range_list windows, optional_real threshold,
                   error *err)
{
    const uint32_t n = data->n;
    if (windows.count == 0) windows = (range_list){2, {{1, n}, {n - (n - 1) / 10, n}}};
    for (size_t i = 0; i < windows.count; i++)
        if (!source_clip(data, &windows.items[i], err)) return false;
    pool p = {data->rows, memory_array(n + 1, sizeof(uint32_t *), err)};
    consumer to = consumer_of_tallies(&p, keep_histograms);
    to.holds = pool_holds;
    families f;
    const bool ok = p.at_most && source_scan_and_summarise(data, data->n, &to, err) &&
                    families_init(&f, data, threshold, err);
    if (ok) {
        add_windows(out, &p, &f, &windows);
        add_spread(out, &p, &f);
        report_note(out,
                    "These medians are exact for their layers, and are not estimates of a limit. "
                    "The mixture is the "
                    "mean of the two families' medians, weighted by density. If single positions "
                    "had a limiting ratio, the spread within a layer would shrink with a.");
    }
    for (uint32_t a = 0; p.at_most && a <= n; a++)
        free(p.at_most[a]);
    free(p.at_most);
    return ok;
}
