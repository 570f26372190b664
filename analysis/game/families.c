/* Each layer's median ratios, its family, and the row of its board's winning opening.
 *
 * The medians of a layer, divided by a, fall into two bands, the families HIGH and LOW. Which
 * band a layer is in appears to follow from the row of the winning opening on the board of width
 * a. That link is only observed, so the report counts its exceptions and words its note to
 * match. */
#include "analysis/command/command.h"
#include "analysis/game/slope.h"
#include "common/report/quote.h"

typedef struct {
    optional_range range;
    optional_real threshold;
} families_options;

static const double slope_level = 0.95;

static void add_layer(report_table *t, const families *f, const layer_summary *layer)
{
    CELLS(t, NUM(layer->a));
    for (uint32_t r = 1; r < f->rows; r++)
        CELLS(t, NUM(layer_ratio(layer, r)));
    const uint32_t row = layer_opening_row(layer, f->rows);
    CELLS(t, STR(family_name(family_of(f, layer))), row ? NUM(row) : BLANK,
          row ? NUM(layer->opening[row - 1]) : BLANK);
}

/* How the families line up with the openings, over the layers that have settled. */
static void add_link(report *out, const families *f, range layers)
{
    const range settled = {MAX(layers.first, MIN(families_settled(f->n).first, layers.last)),
                           layers.last};
    report_table *t = report_add_table(out, "link", "Layers in %u:%u by family and opening row",
                                       settled.first, settled.last);
    COLUMNS(t, INTEGER("opening_row"), INTEGER("high"), INTEGER("low"));
    size_t counts[MAX_ROWS + 1][FAMILIES] = {0};
    for (const layer_summary *layer = f->layers; layer < f->end; layer++)
        if (range_holds(settled, layer->a))
            for (uint32_t r = 1; r < f->rows; r++)
                counts[r + 1][family_of(f, layer)] += layer->opening[r] != NO_OPENING;
    for (uint32_t row = 2; row <= f->rows; row++)
        CELLS(t, NUM(row), NUM(counts[row][FAMILY_HIGH]), NUM(counts[row][FAMILY_LOW]));
}

/* Early exceptions are an effect of small boards. Late ones leave no rule to state. */
static void note_rule(report *out, range layers, size_t exceptions, uint32_t last_exception)
{
    if (exceptions == 0)
        report_finding(out, "The rule is observed from a = %u to %u, not proved.", layers.first,
                       layers.last);
    else if (last_exception <= layers.first + (layers.last - layers.first) / 2)
        report_finding(
            out,
            "The rule fails for %zu early layers. It is observed from a = %u to %u, not proved.",
            exceptions, last_exception + 1, layers.last);
    else
        report_finding(
            out,
            "The rule fails for %zu layers, as late as a = %u, so these data do not support it.",
            exceptions, last_exception);
}

/* Counts the layers that break the rule "LOW exactly when the board has an opening in row 2". */
static void add_rule(report *out, const families *f, range layers)
{
    size_t exceptions = 0, several = 0;
    uint32_t last_exception = 0;
    for (const layer_summary *layer = f->layers; layer < f->end; layer++) {
        if (!range_holds(layers, layer->a)) continue;
        several += layer_openings(layer, f->rows) > 1;
        if ((family_of(f, layer) == FAMILY_LOW) == (layer->opening[1] != NO_OPENING)) continue;
        exceptions++;
        last_exception = layer->a;
    }
    report_table *t = report_add_table(
        out, "rule",
        "A test of the rule that a layer is LOW exactly when its board has an opening in row 2");
    t->role = TABLE_DETAIL;
    COLUMNS(t, INTEGER("first_a"), INTEGER("last_a"), GENERAL("threshold", 4),
            INTEGER("exceptions"), INTEGER("last_exception"), INTEGER("several_openings"));
    CELLS(t, NUM(layers.first), NUM(layers.last), NUM(f->threshold), NUM(exceptions),
          exceptions ? NUM(last_exception) : BLANK, NUM(several));
    note_rule(out, layers, exceptions, last_exception);
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const families_options *o = r->options;
    families f;
    range layers = VALUE_OR(o->range, ((range){1, data->n}));
    if (!source_clip(data, &layers, err) || !families_init(&f, data, o->threshold, err))
        return false;
    report_table *t = report_add_table(out, "layers", "The medians of each layer, over a");
    if (!o->range.given) t->role = TABLE_EVIDENCE;
    COLUMNS(t, INTEGER("a"));
    for (uint32_t row = 1; row < f.rows; row++)
        COLUMNS(t, FIXED(text_format("ratio_%s", row_name_of(row, f.rows).text).text, 5));
    COLUMNS(t, TEXT("family"), INTEGER("opening_row"), INTEGER("opening_length"));
    for (const layer_summary *layer = f.layers; layer < f.end; layer++)
        if (range_holds(layers, layer->a)) add_layer(t, &f, layer);
    if (report_rows(t) == 0 && !out->incomplete)
        return FAIL_SHORT(err, "no layer in %u:%u", layers.first, layers.last);
    report_summary(out,
                   "From a = %u to %u, %zu of the %s are HIGH, and the others LOW. The rule under "
                   "test is that a "
                   "layer is LOW exactly when its board has an opening in row 2.",
                   layers.first, layers.last,
                   quote_rows_where(t, "a", "family", family_name(FAMILY_HIGH)).count,
                   quote_count(report_rows(t), "layer").text);
    add_link(out, &f, layers);
    add_rule(out, &f, layers);
    if (!report_opening_slopes(out, &f, layers.last, &(estimator){slope_level}, TABLE_DETAIL, err))
        return false;
    report_note(out,
                "HIGH is a median %s above %.4g. The opening is left blank where a board has "
                "several.",
                ratio_name(f.rows - 1, f.rows).text, f.threshold);
    return true;
}

static const option options[] = {
    SOURCE_OPTIONS,
    OPTION_LAYERS(families_options),
    OPTION_THRESHOLD(families_options),
    REPORT_OPTIONS,
    {0},
};

const command command_families = {
    .name = "families",
    .operands = "SOURCE",
    .summary = "each layer's median ratios, family and opening",
    .description = "Gives each layer's median ratios, its family, and the row in which its opening "
                   "lies. It then counts the layers of each family by that row.",
    .example = "chomp families -n 300 --range 291:300",
    .options = options,
    .options_size = sizeof(families_options),
    .needs = NEEDS_LAYERS,
    .rows = {3, MAX_ROWS},
    .analyse = analyse,
};
