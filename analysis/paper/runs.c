#include "analysis/paper/runs.h"

#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

typedef enum {
    LAYERS_TO_N,    /* the source's layers up to n */
    ALL_LAYERS,     /* all of them, if it has n; controls get the most data there are */
    POSITIONS_TO_N, /* from the source if it has positions, else solved on the spot */
} run_data;

typedef struct {
    const char *name, *settings;
    analysis *analyse;
    run_data data;
    uint32_t n;
    parameters given;
    uint32_t rows; /* another board, which is always solved on the spot */
} run;

#define RANGE(first, last) .ranges = {1, {{first, last}}}

static const run recipes[] = {
    {"total500", "solve -n 500", analyse_layers, LAYERS_TO_N, 500},
    {"total", "solve -n 3000", analyse_layers, LAYERS_TO_N, 3000},
    {"structure50", "structure -n 50", analyse_structure, POSITIONS_TO_N, 50},
    {"structure", "structure -n 500", analyse_structure, POSITIONS_TO_N, 500},
    {"gaps500", "gaps -n 499", analyse_gaps, LAYERS_TO_N, 499},
    {"gaps", "gaps -n 3000", analyse_gaps, LAYERS_TO_N, 3000},
    {"gaps_all", "gaps", analyse_gaps, ALL_LAYERS, 3000},
    {"pooled", "limits -n 500 --pooled", analyse_pooled, POSITIONS_TO_N, 500},
    {"limits500",
     "limits -n 500 --range 400:499",
     analyse_limits,
     LAYERS_TO_N,
     500,
     {RANGE(400, 499)}},
    {"limits2000",
     "limits -n 2000 --range 1800:2000",
     analyse_limits,
     LAYERS_TO_N,
     2000,
     {RANGE(1800, 2000)}},
    {"limits3000",
     "limits -n 3000 --range 2750:3000",
     analyse_limits,
     LAYERS_TO_N,
     3000,
     {RANGE(2750, 3000)}},
    {"limits10000", "limits -n 10000", analyse_limits, LAYERS_TO_N, 10000},
    {"limits", "limits", analyse_limits, ALL_LAYERS, 3000},
    {"quadratic",
     "quadratic -n 3000 --range 2750:3000",
     analyse_quadratic,
     LAYERS_TO_N,
     3000,
     {RANGE(2750, 3000)}},
    {"fit", "fit --range 500:3000", analyse_fit, ALL_LAYERS, 3000, {RANGE(500, 3000)}},
    {"predict", "predict", analyse_predict, ALL_LAYERS, 500},
    {"autocorr", "autocorr -n 500", analyse_autocorr, POSITIONS_TO_N, 500},
    {"chisq", "chisq -n 100", analyse_chisq, POSITIONS_TO_N, 100},
    {"classify", "classify -n 100", analyse_classify, POSITIONS_TO_N, 100},
    {"L3H",
     "identify --limit L3H -n 3000 --range 2750:3000",
     analyse_identify,
     LAYERS_TO_N,
     3000,
     {RANGE(2750, 3000), .limit = "L3H", .candidates = PAPER_L3H_CANDIDATES}},
    {"L3L",
     "identify --limit L3L -n 3000 --range 2750:3000",
     analyse_identify,
     LAYERS_TO_N,
     3000,
     {RANGE(2750, 3000), .limit = "L3L", .candidates = PAPER_L3L_CANDIDATES}},
    {"periods", "periods -n 1000", analyse_periods, POSITIONS_TO_N, 1000},
    {"periods3",
     "periods -k 3 -n 3000 --max-c 1000",
     analyse_periods,
     POSITIONS_TO_N,
     3000,
     {.max_c = 1000},
     3},
    {"boards",
     "openings -k 12 -n 12 --all",
     analyse_openings,
     POSITIONS_TO_N,
     12,
     {.all_boards = true},
     12},
    {"boards3", "openings -k 3 -n 3000", analyse_openings, POSITIONS_TO_N, 3000, .rows = 3},
    {"cone", "cone -n 1000", analyse_cone, POSITIONS_TO_N, 1000},
};

struct runs {
    source *data;
    bool made[COUNT_OF(recipes)];
    report reports[COUNT_OF(recipes)];
};

runs *runs_open(source *data, error *err)
{
    runs *all = source_summary(data, err) ? memory_array(1, sizeof *all, err) : NULL;
    if (all) all->data = data;
    return all;
}

void runs_close(runs *all)
{
    for (size_t i = 0; all && i < COUNT_OF(recipes); i++)
        report_clear(&all->reports[i]);
    free(all);
}

static bool make_run(const run *r, const source *data, report *out, error *err)
{
    const bool solves = r->rows || (r->data == POSITIONS_TO_N && !source_has_positions(data));
    source from = source_prefix(data, r->data == ALL_LAYERS ? data->n : r->n);
    if (solves && !source_open_solver(&from, data, OR_DEFAULT(r->rows, data->rows), r->n, err))
        return false;
    const bool ok = r->analyse(&from, &r->given, out, err) && report_check(out, err);
    if (solves) source_close(&from);
    return ok || FAIL_IN(err, "chomp %s", r->settings);
}

static bool has_column(const report_table *t, const char *name)
{
    for (size_t i = 0; t && i < t->column_count; i++)
        if (strcmp(t->columns[i].name, name) == 0) return true;
    return false;
}

bool runs_look_up(runs *all, const char *reference, finding *found, error *err)
{
    short_text copy = text_format("%s", reference);
    char *rest = copy.text;
    const char *name = strsep(&rest, "|"), *part = strsep(&rest, "|"), *key = strsep(&rest, "|");
    size_t i = 0;
    while (i < COUNT_OF(recipes) && strcmp(recipes[i].name, name) != 0)
        i++;
    if (!rest || i == COUNT_OF(recipes)) return FAIL(err, "{%s} names no run", reference);
    const run *r = &recipes[i];
    *found = (finding){NAN, r->rows || r->n <= all->data->n ? 0 : r->n, r->settings};
    if (found->needs_n) return true;
    if (!all->made[i] && !make_run(r, all->data, &all->reports[i], err)) return false;
    all->made[i] = true;
    const report_table *t = report_find(&all->reports[i], part);
    found->value = report_number(t, *key ? report_row_of(t, key) : 0, rest);
    return has_column(t, rest) || FAIL(err, "{%s} names no column", reference);
}
