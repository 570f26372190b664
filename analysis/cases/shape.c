/* How the cases are spread over a grid, and how far apart the spreads of several selections are. */
#include "analysis/query/binning.h"
#include "common/report/quote.h"
#include "common/text/named_list.h"

#include <string.h>

/* The report has a row for each cell, and two columns of it for each selection. */
enum { MOST_CELLS = 1000000, MOST_CELLS_OF_ALL_SELECTIONS = 4 * MOST_CELLS };

typedef struct {
    const char *operand;
    text_list versus;
    uint32_t bins;
    window_list within;
    case_scope scope;
    named_list coordinates; /* what the operand means */
} shape_options;

/* Of one selection. */
typedef struct {
    const char *condition; /* NULL for all the cases */
    cell_counts cells;
    uint64_t inside, outside;
    double noise; /* NaN unless both its halves have cases in the grid */
} spread;

static const char *name_of(const spread *s)
{
    return s->condition ? s->condition : "all";
}

static bool spread_init(spread *s, const binning *b, size_t place, error *err)
{
    const cell_counts *halves = b->selections[place].of_group;
    if (!cell_counts_merge(&s->cells, &halves[0], b->layout, err) ||
        !cell_counts_merge(&s->cells, &halves[1], b->layout, err))
        return false;
    s->inside = b->selections[place].inside;
    s->outside = b->selections[place].outside;
    s->noise = halves[1].counts ? cell_counts_distance(&halves[0], &halves[1], b->layout) : NAN;
    return true;
}

/* Among several comparisons, an empty selection only leaves its own blank. */
static bool has_enough_cases(const spread *spreads, const binning *b, error *err)
{
    size_t filled = 0;
    const spread *empty = spreads;
    for (const spread *s = spreads; s < spreads + b->count; s++) {
        filled += s->inside > 0;
        if (s->inside == 0) empty = s;
    }
    if (filled >= MIN(b->count, 2)) return true;
    const bool lie_outside = empty->outside > 0;
    (void)domain_refuse_empty(query_domain(b->query), lie_outside ? ", within the grid" : "", err);
    return empty > spreads ? FAIL_IN(err, "--versus '%.60s'", empty->condition) : false;
}

static void add_distances(report *out, const shape_options *o, const binning *b,
                          const spread *spreads)
{
    report_table *t =
        report_add_table(out, "distances", "The distance between the shapes of %s", o->operand);
    COLUMNS(t, GENERAL("distance", 4), GENERAL("noise", 2), INTEGER("cases"),
            INTEGER("versus_cases"), UNLESS_EMPTY(INTEGER("outside")),
            UNLESS_EMPTY(INTEGER("versus_outside")), TEXT("where"), TEXT("versus"));
    for (const spread *x = spreads; x < spreads + b->count; x++)
        for (const spread *y = x + 1; y < spreads + b->count; y++)
            CELLS(t, NUM(cell_counts_distance(&x->cells, &y->cells, b->layout)),
                  NUM(fmax(x->noise, y->noise)), NUM(x->inside), NUM(y->inside), NUM(x->outside),
                  NUM(y->outside), STR(name_of(x)), STR(name_of(y)));
    const size_t far = report_row_of_largest(t, "distance");
    report_summary(out, "The shapes for %s and for %s are %s%s apart, on a scale from 0 to 1.",
                   QUOTE(t, far, "where"), QUOTE(t, far, "versus"),
                   b->count > 2 ? "the farthest, at " : "", QUOTE(t, far, "distance"));
    if (isfinite(report_number(t, far, "noise")))
        report_summary(out, "Noise alone would give about %s.", QUOTE(t, far, "noise"));
    report_note(out, "The distance is the total variation: the share of one selection's cases that "
                     "would have to move to another cell to match the other's. Its noise is the "
                     "larger of the two selections' own.");
}

static void add_selections(report *out, const binning *b, const spread *spreads)
{
    const domain *over = query_domain(b->query);
    const char *steps = over->kind->axis->steps;
    report_table *t = report_add_table(out, "selections", "The cases, over %s %s", over->kind->name,
                                       over->extent.text);
    if (b->count > 1) t->role = TABLE_DETAIL;
    COLUMNS(t, INTEGER("cases"), INTEGER("outside"), UNLESS_EMPTY(INTEGER("undefined")),
            INTEGER("steps"), GENERAL("noise", 2), TEXT("where"));
    for (size_t i = 0; i < b->count; i++) {
        const spread *s = &spreads[i];
        CELLS(t, NUM(s->inside), NUM(s->outside), NUM(b->selections[i].undefined),
              NUM(b->selections[i].steps), NUM(s->noise), STR(name_of(s)));
    }
    if (b->count == 1 && !isfinite(spreads->noise))
        report_summary(out, "The grid holds %s. --versus compares their shape with another.",
                       quote_count(spreads->inside, "case").text);
    else if (b->count == 1)
        report_summary(out,
                       "The grid holds %s, and the noise in their shape is %s, on a scale from 0 "
                       "to 1. --versus compares it with another shape.",
                       quote_count(spreads->inside, "case").text, QUOTE(t, 0, "noise"));
    report_note(out,
                "A selection's noise is the distance between its alternate %s, of which it has "
                "`steps`. Shares are of the cases within the grid; --part cells lists them.",
                steps);
    if (over->caveat) report_caution(out, "%s", over->caveat);
}

static void add_grid(report *out, const shape_options *o, const binning *b)
{
    report_table *t = report_add_table(out, "grid", "The grid");
    t->role = TABLE_DETAIL;
    COLUMNS(t, TEXT("coordinate"), GENERAL("low", 6), GENERAL("high", 6), INTEGER("bins"));
    for (size_t k = 0; k < o->coordinates.count; k++) {
        const bins *chosen = &b->chosen[k];
        CELLS(t, STR(o->coordinates.names[k]), NUM(chosen->edges[0]),
              NUM(chosen->edges[chosen->count]), NUM(chosen->count));
    }
}

static void add_cell_columns(report_table *t, const named_list *coordinates, size_t selections)
{
    static const char *const usual_names[MOST_COORDINATES] = {"x", "y", "z"};
    bool are_named = true; /* all or none, so that no two can get the same name */
    for (size_t k = 0; k < coordinates->count; k++)
        are_named = are_named && coordinates->is_named[k] && strlen(coordinates->names[k]) < 80;
    for (size_t k = 0; k < coordinates->count; k++) {
        const char *name = are_named ? coordinates->names[k] : usual_names[k];
        COLUMNS(t, GENERAL(text_format("%s_low", name).text, 6),
                GENERAL(text_format("%s_high", name).text, 6));
    }
    COLUMNS(t, INTEGER("count"), GENERAL("share", 4));
    for (size_t i = 1; i < selections; i++) {
        const short_text prefix = i == 1 ? text_format("versus") : text_format("versus%zu", i);
        COLUMNS(t, INTEGER(text_format("%s_count", prefix.text).text),
                GENERAL(text_format("%s_share", prefix.text).text, 4));
    }
}

static void add_cells(report *out, const shape_options *o, const binning *b, const spread *spreads)
{
    report_table *t = report_add_table(out, "cells", "The cases in each cell of %s", o->operand);
    t->role = TABLE_BULK;
    add_cell_columns(t, &o->coordinates, b->count);
    for (size_t i = 0; i < b->layout.cells; i++) {
        for (size_t k = 0; k < o->coordinates.count; k++) {
            const real_range ends = binning_cell_ends(b, i, k);
            CELLS(t, NUM(ends.first), NUM(ends.last));
        }
        for (const spread *s = spreads; s < spreads + b->count; s++)
            CELLS(t, NUM(s->cells.counts[i]), NUM((double)s->cells.counts[i] / (double)s->inside));
    }
}

static binning_wanted wanted_by(const shape_options *o)
{
    binning_wanted w = {o->coordinates.count, .versus = o->versus, .alternates = true};
    for (size_t k = 0; k < w.dimensions; k++) {
        const real_range within = o->within.count == 0
                                      ? (real_range){-INFINITY, INFINITY}
                                      : o->within.items[MIN(k, o->within.count - 1)];
        w.coordinates[k] =
            (grid_coordinate){o->coordinates.texts[k], within, o->bins, EDGES_AT_ENDS};
    }
    return w;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const shape_options *o = r->options;
    const binning_wanted wanted = wanted_by(o);
    spread spreads[MOST_SELECTIONS] = {0};
    binning b;
    bool ok = binning_run(&b, r, data, &o->scope, &wanted, err);
    for (size_t i = 0; ok && i < b.count; i++) {
        spreads[i].condition = i == 0 ? o->scope.where : o->versus.items[i - 1];
        ok = spread_init(&spreads[i], &b, i, err);
    }
    ok = ok && has_enough_cases(spreads, &b, err);
    if (ok) {
        if (b.count > 1) add_distances(out, o, &b, spreads);
        add_selections(out, &b, spreads);
        add_grid(out, o, &b);
        add_cells(out, o, &b, spreads);
    }
    for (size_t i = 0; i < b.count; i++)
        cell_counts_clear(&spreads[i].cells);
    binning_clear(&b);
    return ok;
}

static bool check_grid(const shape_options *o, error *err)
{
    const size_t dimensions = o->coordinates.count;
    if (o->within.count > 1 && o->within.count != dimensions)
        return FAIL(err, "--within: give one range for all the coordinates, or one for each");
    bins trial;
    for (size_t k = 0; k < o->within.count; k++)
        if (!bins_between(&trial, o->within.items[k], o->bins, err))
            return FAIL_IN(err, "--within");
    const size_t most = MIN(MOST_CELLS, MOST_CELLS_OF_ALL_SELECTIONS / (1 + o->versus.count));
    const double cells = pow(o->bins, (double)dimensions);
    return cells <= (double)most ||
           FAIL(err, "--bins %u makes %s cells, and at most %s are possible", o->bins,
                text_of_count((uint64_t)cells).text, text_of_count(most).text);
}

static bool prepare(request *r, error *err)
{
    shape_options *o = r->options;
    o->operand = request_take_operand(r);
    if (!o->operand) return FAIL(err, "shape needs coordinates, as in: %s", r->command->example);
    return named_list_read(&o->coordinates, o->operand, MOST_COORDINATES, err) &&
           check_grid(o, err) && scope_prepare(r, &o->scope, err);
}

static const option options[] = {
    SOURCE_OPTIONS,
    SCOPE_OPTIONS(shape_options),
    {"versus", "COND",
     "compare the cases of --where with those in which this is true; may be repeated",
     FIELD(shape_options, versus)},
    {"bins", "N", "the bins along each coordinate", FIELD(shape_options, bins), .initial = "20",
     .least = 1, .most = MOST_BINS},
    {"within", "LO:HI,...",
     "the range of all the coordinates, or of each (default: 0:1 for a ratio such as c/a; "
     "otherwise the range of the data, which takes an extra pass)",
     FIELD(shape_options, within)},
    REPORT_OPTIONS,
    {0},
};

const command command_shape = {
    .name = "shape",
    .operands = "'X, Y, Z' SOURCE",
    .summary = "count the cases on a grid, and compare two selections",
    .description =
        "Shows how the cases are spread. It takes one to three formulas as coordinates, divides "
        "each into bins, and counts the cases in each cell of that grid. A bin includes its lower "
        "edge, and the last bin includes both edges. --versus compares selections of cases by "
        "their total variation distance, which runs from 0 for equal shares in every cell to 1 for "
        "no cell in common. As a measure of noise, it also gives the distance between alternate "
        "layers of one selection.",
    .example = "chomp shape 'b/a, c/a, d/a' --where high --versus low --range 185:200 -n 200",
    .options = options,
    .options_size = sizeof(shape_options),
    .needs = NEEDS_LAYERS,
    .prepare = prepare,
    .analyse = analyse,
};
