#include "analysis/game/sequence_period.h"

#include "analysis/stats/period.h"
#include "common/report/quote.h"
#include "common/system/memory.h"

#include <stdlib.h>

static bool period_of_values(const series *terms, uint32_t min_repeats, period *found, error *err)
{
    if (terms->count == 0) return FAIL_SHORT(err, "no %s is selected", terms->axis.point);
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
    COLUMNS(t, TEXT("status"), INTEGER("terms"), INTEGER("period"),
            AXIS_COLUMN(&terms->axis, "start_"), INTEGER("repeats"), GENERAL("value", 12));
    CELLS(t, STR(p.length ? "observed" : "not settled"), NUM(terms->count));
    const size_t repeats = p.length ? (terms->count - p.start) / p.length : 0;
    if (p.length)
        CELLS(t, NUM(p.length), NUM(terms->x[p.start]), NUM(repeats), NUM(terms->y[p.start]));
    else
        CELLS(t, BLANK, BLANK, BLANK, BLANK);
}

/* A table may hold whole numbers of any length, and two of them could round to the same double. */
static bool terms_can_be_compared(const series *terms, error *err)
{
    for (size_t i = 0; i < terms->count; i++)
        if (fabs(terms->y[i]) >= EXACT_BELOW)
            return FAIL(err,
                        "the term at %s = %.15g is beyond 2^53, too large to compare exactly; "
                        "reduce the terms, as with E %% 1000",
                        terms->axis.name, terms->x[i]);
    return true;
}

static void sum_up(report *out, const char *of, const series *terms, period p)
{
    if (p.length)
        report_summary(out, "%s is observed to have the period %zu, from %s = %.10g on.", of,
                       (size_t)p.length, terms->axis.name, terms->x[p.start]);
    else
        report_summary(out, "No period is observed in the %s of %s.",
                       quote_count(terms->count, "term").text, of);
}

bool sequence_period(const request *r, source *data, const sequence_choice *cases, const char *of,
                     optional_window window, uint32_t min_repeats, report *out, error *err)
{
    sequence_set set = {0};
    series terms;
    period found;
    const bool ok = sequences_open(&set, r, data, cases, err) &&
                    sequences_run_terms(&set, of, &window, &terms, err) &&
                    (set.is_by_layer || terms_can_be_compared(&terms, err)) &&
                    period_of_values(&terms, min_repeats, &found, err);
    if (ok) {
        add_period(report_add_table(out, "sequence", "The period of %s over %s %s", of,
                                    set.over->kind->name,
                                    sequences_describe(&set, window.value).text),
                   &terms, found);
        sum_up(out, of, &terms, found);
        sequences_note(&set, out);
    }
    report_caution(
        out,
        "A period is only observed: it holds at least %u times over the last two thirds of "
        "the terms, and may yet break. value is that at its start.",
        min_repeats);
    sequences_clear(&set);
    return ok;
}
