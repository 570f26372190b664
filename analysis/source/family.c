#include "analysis/source/family.h"

#include <gsl/gsl_sort.h>

static const double paper_threshold = 0.21;
enum { PAPER_ROWS = 4, PAPER_FIRST_LAYER = 200, LEAST_LAYERS_TO_SPLIT = 10 };

const char *family_name(family which)
{
    return which == FAMILY_HIGH ? "HIGH" : "LOW";
}

double layer_ratio(const layer_summary *layer, uint32_t row)
{
    return layer->median[row] / layer->a;
}

family family_of(const families *f, const layer_summary *layer)
{
    return layer_ratio(layer, f->rows - 1) > f->threshold ? FAMILY_HIGH : FAMILY_LOW;
}

short_text ratio_name(uint32_t row, uint32_t rows)
{
    return text_format("%s/%s", row_name_of(row, rows).text, row_name_of(0, rows).text);
}

short_text limit_name(family which, uint32_t row)
{
    return text_format("L%u%c", row, *family_name(which));
}

/* Otsu's rule: the cut of sorted values that leaves the most variance between the two sides. */
static double best_cut(const double *sorted, size_t count)
{
    double total = 0, below = 0, best = -1, cut = sorted[0];
    for (size_t i = 0; i < count; i++)
        total += sorted[i];
    for (size_t i = 1; i < count; i++) {
        below += sorted[i - 1];
        const double lower = (double)i, upper = (double)(count - i);
        const double between = lower * upper * pow((total - below) / upper - below / lower, 2);
        if (between <= best) continue;
        best = between;
        cut = (sorted[i - 1] + sorted[i]) / 2;
    }
    return cut;
}

/* Only the upper half of the layers is used, because the families part as a grows. */
static bool find_threshold(families *f, error *err)
{
    series ratios = {0};
    bool ok = true;
    for (const layer_summary *layer = f->layers; ok && layer < f->end; layer++)
        if (layer->a > f->n / 2)
            ok = series_append(&ratios, layer->a, layer_ratio(layer, f->rows - 1), err);
    if (ok && ratios.count < LEAST_LAYERS_TO_SPLIT)
        ok = FAIL_SHORT(err, "too few layers to find the bands: use n >= %d, or give --threshold",
                        2 * LEAST_LAYERS_TO_SPLIT);
    if (ok) {
        gsl_sort(ratios.y, 1, ratios.count);
        f->threshold = best_cut(ratios.y, ratios.count);
    }
    series_clear(&ratios);
    return ok;
}

bool families_fixed(families *f, uint32_t rows, optional_real threshold)
{
    *f = (families){.rows = rows, .threshold = VALUE_OR(threshold, paper_threshold)};
    return threshold.given || rows == PAPER_ROWS;
}

bool families_init(families *f, source *data, optional_real threshold, error *err)
{
    if (!source_require_rows(data, 3, MAX_ROWS, err)) return false;
    const summary *all = source_summary(data, err);
    if (!all) return false;
    const bool is_fixed = families_fixed(f, data->rows, threshold);
    f->layers = all->layers;
    f->end = all->layers + all->count;
    f->n = data->n;
    return is_fixed || find_threshold(f, err);
}

range families_settled(uint32_t n)
{
    return (range){MIN(PAPER_FIRST_LAYER, n / 2 + 1), n};
}

series_axis layer_axis(uint32_t n)
{
    return (series_axis){.name = "a",
                         .end_name = "n",
                         .point = "layer",
                         .points = "layers",
                         .longer = "a larger n",
                         .denser = "move --threshold",
                         .origin = 0,
                         .end = n,
                         .spacing = 1,
                         .is_whole = true};
}

const layer_summary *family_last_layer(const families *f, family which, uint32_t last_a)
{
    const layer_summary *found = NULL;
    for (const layer_summary *layer = f->layers; layer < f->end && layer->a <= last_a; layer++)
        if (family_of(f, layer) == which) found = layer;
    return found;
}
