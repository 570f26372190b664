#include "analysis/game/layer_period.h"

#include "analysis/query/sequence.h"
#include "analysis/stats/period.h"
#include "common/system/memory.h"

#include <stdlib.h>

static bool period_of_values(const series *terms, uint32_t min_repeats, period *found, error *err)
{
    if (terms->count == 0) return FAIL_SHORT(err, "no layer is selected");
    alphabet values = {0};
    uint32_t *letters = memory_array(terms->count, sizeof *letters, err);
    bool ok = letters != NULL;
    for (size_t i = 0; ok && i < terms->count; i++)
        ok = alphabet_letter(&values, terms->y[i], &letters[i], err);
    ok = ok && eventual_period(letters, terms->count, min_repeats, found, err);
    alphabet_clear(&values);
    free(letters);
    return ok;
}

static void add_period(report_table *t, const series *terms, period p)
{
    COLUMNS(t, TEXT("status"), INTEGER("terms"), INTEGER("period"), INTEGER("start_a"),
            INTEGER("repeats"), GENERAL("value", 12));
    CELLS(t, STR(p.length ? "observed" : "not settled"), NUM(terms->count));
    const size_t repeats = p.length ? (terms->count - p.start) / p.length : 0;
    if (p.length)
        CELLS(t, NUM(p.length), NUM(terms->x[p.start]), NUM(repeats), NUM(terms->y[p.start]));
    else
        CELLS(t, BLANK, BLANK, BLANK, BLANK);
}

bool layer_period(const request *r, source *data, const case_scope *scope, const char *of,
                  uint32_t min_repeats, report *out, error *err)
{
    sequence terms = {.keeps_missing = true};
    period found;
    query *q = query_open(r, data, scope, err);
    const bool ok = q && sequence_ask(&terms, q, of, scope->where, err) && query_run(q, err) &&
                    period_of_values(&terms.points, min_repeats, &found, err);
    if (ok)
        add_period(report_add_table(out, "sequence", "The period of %s over layers %s", of,
                                    query_describe(q).text),
                   &terms.points, found);
    report_note(out,
                "A period is only observed: it holds at least %u times over the last two thirds of "
                "the terms, and may yet break. value is that at its start.",
                min_repeats);
    query_close(q);
    series_clear(&terms.points);
    return ok;
}
