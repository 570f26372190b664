/* The paper's chi-squared test of (a - b) mod m against whether a triple extends. The control cuts
 * a - b into as many contiguous bins, which can see a trend but not a period. */
#include "analysis/command/command.h"
#include "analysis/query/query.h"
#include "analysis/stats/contingency.h"
#include "common/containers/map.h"
#include "common/report/quote.h"
#include "common/system/memory.h"

#include <stdlib.h>

typedef struct {
    case_scope scope;
    range_list moduli;
    range scan;
    const char *of;
} chisq_options;

enum { MOST_VALUES = 1000000 };

typedef struct {
    double value;
    outcomes triples;
} value_count;

typedef struct {
    const expr *of;
    uint32_t rows;
    map counts;
} counter;

static bool count_value(map *counts, value_count seen, error *err)
{
    value_count *record = map_record(counts, seen.value, sizeof seen, err);
    if (!record) return false;
    record->triples.total += seen.triples.total;
    record->triples.yes += seen.triples.yes;
    return counts->count <= MOST_VALUES || FAIL(err, "--of takes more than %d values", MOST_VALUES);
}

static bool add_cases(const void *context, void *state, const expr_block *cases, error *err)
{
    const counter *c = context;
    const uint32_t *extends = cases->columns[c->rows - 1];
    double values[EXPR_BLOCK];
    if (!expr_evaluate(c->of, cases, values, err)) return false;
    for (size_t first = 0, end; first < cases->count; first = end) {
        const double value = values[first];
        if (!(fabs(value) < 0x1p53) || value != floor(value))
            return FAIL(err,
                        "--of must be a whole number below 2^53 for every triple, and in layer %u "
                        "it is not",
                        cases->a);
        uint32_t yes = 0;
        for (end = first; end < cases->count && values[end] == value; end++)
            yes += extends[end];
        if (!count_value(state, (value_count){value, {(double)(end - first), yes}}, err))
            return false;
    }
    return true;
}

static bool end_layer(void *context, void *state, uint32_t a, error *err)
{
    (void)a;
    counter *c = context;
    const map *layer = state;
    for (size_t i = 0; i < layer->count; i++)
        if (!count_value(&c->counts, ((const value_count *)layer->records)[i], err)) return false;
    return true;
}

static void release_layer(void *state)
{
    map_clear(state);
}

/* `counts` is sorted. */
static bool test_bins(const map *counts, uint32_t bins, bool contiguous, chi_squared *test,
                      error *err)
{
    outcomes *counted = memory_array(bins, sizeof *counted, err);
    if (!counted) return false;
    const value_count *first = counts->records, *end = first + counts->count;
    const double span = end[-1].value - first->value + 1;
    for (const value_count *c = first; c < end; c++) {
        const double bin = contiguous ? fmin((c->value - first->value) * bins / span, bins - 1)
                                      : fmod(fmod(c->value, bins) + bins, bins);
        counted[(size_t)bin].total += c->triples.total;
        counted[(size_t)bin].yes += c->triples.yes;
    }
    *test = chi_squared_test(counted, bins);
    free(counted);
    return true;
}

static bool add_moduli(report_table *t, const map *counts, const range_list *moduli, error *err)
{
    COLUMNS(t, INTEGER("modulus"), FIXED("chi_squared", 2), INTEGER("df"), FIXED("log10_p", 1),
            FIXED("cramers_v", 4), FIXED("contiguous", 2), FIXED("contiguous_v", 4));
    for (const range *r = moduli->items; r < moduli->items + moduli->count; r++) {
        for (uint32_t modulus = r->first; modulus <= r->last; modulus++) {
            chi_squared test, control;
            if (!test_bins(counts, modulus, false, &test, err) ||
                !test_bins(counts, test.freedom + 1, true, &control, err))
                return false;
            CELLS(t, NUM(modulus), NUM(test.statistic), NUM(test.freedom), NUM(test.log10_p),
                  NUM(test.cramers_v), NUM(control.statistic), NUM(control.cramers_v));
        }
    }
    return true;
}

static void sum_up(report *out, const report_table *t)
{
    const size_t row = report_row_of_largest(t, "chi_squared");
    const bool beats =
        report_number(t, row, "chi_squared") > report_number(t, row, "contiguous") * (1 + 1e-12);
    report_summary(out,
                   "The largest chi-squared is %s, for m = %s. That %s the %s of as many "
                   "contiguous bins, as a period would.",
                   QUOTE(t, row, "chi_squared"), QUOTE(t, row, "modulus"),
                   beats ? "beats" : "does not beat", QUOTE(t, row, "contiguous"));
}

static bool add_report(report *out, const map *counts, const char *of, const chisq_options *o,
                       error *err)
{
    if (counts->count < 2)
        return FAIL_SHORT(err, "%s takes at most one value, so there is no test", of);
    const range_list scanned = {1, {o->scan}};
    report_table *chosen = report_add_table(out, "moduli", "(%s) mod m against extends", of);
    chosen->role = TABLE_EVIDENCE;
    report_table *best = report_add_table(out, "best", "The largest statistic in the scan");
    best->role = TABLE_EVIDENCE;
    report_table *scan = report_add_table(out, "scan", "The same for every modulus of --scan");
    scan->role = TABLE_BULK;
    if (!add_moduli(chosen, counts, &o->moduli, err) || !add_moduli(scan, counts, &scanned, err))
        return false;
    sum_up(out, chosen);
    const size_t row = report_row_of_largest(scan, "chi_squared");
    const double largest = report_number(scan, row, "chi_squared");
    size_t ties = 0;
    for (size_t i = 0; i < report_rows(scan); i++)
        ties += report_number(scan, i, "chi_squared") >= largest * (1 - 1e-12);
    COLUMNS(best, INTEGER("modulus"), FIXED("chi_squared", 2), INTEGER("moduli_as_large"),
            INTEGER("values"));
    CELLS(best, report_cell(scan, row, "modulus"), NUM(largest), NUM(ties), NUM(counts->count));
    report_note(out,
                "A period would beat the contiguous bins. A modulus above the range of %s wraps "
                "nothing, so all such moduli give one statistic. The triples are not a random "
                "sample, so p only ranks; Cramer's V is the size of the effect.",
                of);
    return true;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const chisq_options *o = r->options;
    const char *of = o->of ? o->of : data->rows > LETTERED_ROWS ? "r1 - r2" : "a - b";
    counter c = {.rows = data->rows};
    const question_spec spec = {{&c, sizeof(map), add_cases, end_layer, release_layer},
                                {{of, &c.of}},
                                &domain_triples,
                                o->scope.where};
    query *q = query_of(r, data, &o->scope, &spec, err);
    bool ok = q && query_run(q, err);
    map_sort(&c.counts, sizeof(value_count));
    ok = ok && add_report(out, &c.counts, of, o, err);
    map_clear(&c.counts);
    query_close(q);
    return ok;
}

static const option options[] = {
    SOURCE_OPTIONS,
    SELECTION_OPTIONS(chisq_options),
    OPTION_MODULI(chisq_options, "56,112"),
    OPTION_SCAN(chisq_options),
    {"of", "EXPR", "test the residues of this whole-number expression in place of a - b",
     FIELD(chisq_options, of)},
    REPORT_OPTIONS,
    {0},
};

const command command_chisq = {
    .name = "chisq",
    .operands = "SOURCE",
    .summary = "test whether (a - b) mod m affects which triples extend",
    .description =
        "Tests whether (a - b) mod m is related to whether a triple extends. It runs Pearson's "
        "chi-squared test over all triples, and gives the degrees of freedom, log p, and Cramer's "
        "V for the size of the effect. The control puts a - b into m contiguous bins in place of "
        "the residues. The paper's numbers are for -n 100.",
    .example = "chomp chisq -n 100 --mod 56,112",
    .options = options,
    .options_size = sizeof(chisq_options),
    .needs = NEEDS_POSITIONS,
    .rows = {3, MAX_ROWS},
    .analyse = analyse,
};
