/* The paper's Table 2: the gap between the families in successive ranges of a, and how much the
 * choice of threshold matters. */
#include "analysis/command/command.h"
#include "analysis/source/family.h"
#include "common/report/quote.h"

typedef struct {
    optional_range range;
    uint32_t step;
    optional_real threshold;
} gaps_options;

typedef struct {
    size_t count[FAMILIES];
    double min_high, max_low;
    uint32_t min_high_at, max_low_at;
} gap;

/* The lowest HIGH ratio and the highest LOW one. Each is infinite if its family has no layer
 * here. */
static gap gap_in(const families *f, range layers)
{
    gap g = {.min_high = INFINITY, .max_low = -INFINITY};
    for (const layer_summary *layer = f->layers; layer < f->end; layer++) {
        if (!range_holds(layers, layer->a)) continue;
        const double ratio = layer_ratio(layer, f->rows - 1);
        const family which = family_of(f, layer);
        g.count[which]++;
        if (which == FAMILY_HIGH && ratio < g.min_high) {
            g.min_high = ratio;
            g.min_high_at = layer->a;
        } else if (which == FAMILY_LOW && ratio > g.max_low) {
            g.max_low = ratio;
            g.max_low_at = layer->a;
        }
    }
    return g;
}

static double high_density(const gap *g)
{
    return (double)g->count[FAMILY_HIGH] / (double)(g->count[FAMILY_HIGH] + g->count[FAMILY_LOW]);
}

/* Ranges break at multiples of the step. The last takes in a remainder of under half a step. */
static range range_from(uint32_t first, range all, uint32_t step)
{
    const uint32_t next = (first / step + 1) * step;
    return (range){first, next + step / 2 > all.last ? all.last : next - 1};
}

/* Returns how often the gap is no wider than the one before. */
static size_t add_ranges(report *out, const families *f, range all, uint32_t step)
{
    report_table *t = report_add_table(out, "gaps", "The gap in the median of %s, by range of a",
                                       ratio_name(f->rows - 1, f->rows).text);
    t->role = TABLE_EVIDENCE;
    COLUMNS(t, INTEGER("first_a"), INTEGER("last_a"), FIXED("min_high", 4), FIXED("max_low", 4),
            FIXED("gap", 4), FIXED("high_density", 3));
    size_t narrowings = 0;
    double previous = -INFINITY;
    for (uint32_t first = all.first; first <= all.last;) {
        const range part = range_from(first, all, step);
        const gap g = gap_in(f, part);
        const double width = g.min_high - g.max_low;
        CELLS(t, NUM(part.first), NUM(part.last), NUM(g.min_high), NUM(g.max_low), NUM(width),
              NUM(high_density(&g)));
        if (isfinite(width)) {
            narrowings += width <= previous;
            previous = width;
        }
        first = part.last + 1;
    }
    return narrowings;
}

/* The ranges as the paper prints them. */
static void add_for_print(report *out, const report_table *ranges)
{
    report_table *t = report_add_table(out, "by_range", "%s", ranges->caption);
    t->role = TABLE_DETAIL;
    t->for_print = true;
    COLUMNS(t, TEXT("Range"), FIXED("Min HIGH", 4), FIXED("Max LOW", 4), FIXED("Gap", 4),
            FIXED("HIGH density", 1));
    for (size_t row = 0; row < report_rows(ranges); row++)
        CELLS(t,
              STR(text_format("[%.0f, %.0f]", report_number(ranges, row, "first_a"),
                              report_number(ranges, row, "last_a"))
                      .text),
              report_cell(ranges, row, "min_high"), report_cell(ranges, row, "max_low"),
              report_cell(ranges, row, "gap"),
              STR(text_format("%.1f%%", 100 * report_number(ranges, row, "high_density")).text));
}

/* Moving the threshold moves layers in one direction only, so the change in the number of HIGH
 * layers is the number that move. */
static void add_thresholds(report *out, const families *f, range all, const gap *whole)
{
    static const double offsets[] = {-0.03, -0.02, -0.01, 0, 0.005, 0.01, 0.02, 0.03};
    report_table *t = report_add_table(out, "thresholds", "Layers that another threshold moves");
    t->role = TABLE_DETAIL;
    COLUMNS(t, GENERAL("threshold", 4), INTEGER("high"), INTEGER("moved"));
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        families other = *f;
        /* Rounded, so that 0.21 - 0.01 is the same number as a typed 0.2. */
        other.threshold = round((f->threshold + offsets[i]) * 1e12) / 1e12;
        const double high = (double)gap_in(&other, all).count[FAMILY_HIGH];
        CELLS(t, NUM(other.threshold), NUM(high),
              NUM(fabs(high - (double)whole->count[FAMILY_HIGH])));
    }
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const gaps_options *o = r->options;
    families f;
    range all = VALUE_OR(o->range, families_settled(data->n));
    if (!source_clip(data, &all, err) || !families_init(&f, data, o->threshold, err)) return false;
    const gap whole = gap_in(&f, all);
    if (!whole.count[FAMILY_HIGH] || !whole.count[FAMILY_LOW])
        return FAIL_SHORT(err,
                          "no %s layer in %u:%u, so there is no gap; use a larger n, a wider "
                          "--range or another --threshold",
                          family_name(whole.count[FAMILY_HIGH] ? FAMILY_LOW : FAMILY_HIGH),
                          all.first, all.last);

    const size_t narrowings = add_ranges(out, &f, all, o->step);
    report_table *t = report_add_table(out, "overall", "The whole range");
    t->role = TABLE_DETAIL;
    COLUMNS(t, INTEGER("first_a"), INTEGER("last_a"), INTEGER("high"), INTEGER("low"),
            FIXED("high_density", 4), FIXED("min_high", 4), INTEGER("min_high_at"),
            FIXED("max_low", 4), INTEGER("max_low_at"), INTEGER("narrowings"));
    CELLS(t, NUM(all.first), NUM(all.last), NUM(whole.count[FAMILY_HIGH]),
          NUM(whole.count[FAMILY_LOW]), NUM(high_density(&whole)), NUM(whole.min_high),
          NUM(whole.min_high_at), NUM(whole.max_low), NUM(whole.max_low_at), NUM(narrowings));
    report_summary(out,
                   "On %u:%u, the median of %s is observed to be at most %s in the LOW layers, and "
                   "at least %s in the HIGH ones. The share of HIGH layers is %s.",
                   all.first, all.last, ratio_name(f.rows - 1, f.rows).text, QUOTE(t, 0, "max_low"),
                   QUOTE(t, 0, "min_high"), QUOTE(t, 0, "high_density"));
    add_thresholds(out, &f, all, &whole);
    add_for_print(out, report_find(out, "gaps"));
    report_note(out,
                "Every threshold between %.5g and %.5g gives the same families on %u:%u. A "
                "narrowing is a range whose gap is no wider than the one before.",
                whole.max_low, whole.min_high, all.first, all.last);
    return true;
}

static const option options[] = {
    SOURCE_OPTIONS,
    OPTION_RANGE(gaps_options,
                 "the layers to use (default: from 200, or from n/2 if that is less)"),
    {"step", "S", "the number of layers in each range of a", FIELD(gaps_options, step),
     .initial = "500", .least = 1, .most = MAX_LENGTH},
    OPTION_THRESHOLD(gaps_options),
    REPORT_OPTIONS,
    {0},
};

const command command_gaps = {
    .name = "gaps",
    .operands = "SOURCE",
    .summary = "the gap between the families (the paper's Table 2)",
    .description = "Shows whether the two families stay apart, as the paper's Table 2 does. For "
                   "successive ranges of a, it gives the least median ratio of the last row in a "
                   "HIGH layer, the greatest in a LOW layer, and the share of layers that are "
                   "HIGH. It also shows how the result depends on --threshold.",
    .example = "chomp solve -n 500 | chomp gaps - --step 100",
    .options = options,
    .options_size = sizeof(gaps_options),
    .needs = NEEDS_LAYERS,
    .rows = {3, MAX_ROWS},
    .analyse = analyse,
};
