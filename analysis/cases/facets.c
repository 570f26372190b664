#include "analysis/stats/formula.h" /* first, as it must come before gmp.h */

#include "analysis/cases/facets.h"
#include "analysis/expr/exact.h"
#include "common/report/quote.h"
#include "common/system/memory.h"

#include <stdlib.h>
#include <string.h>

enum { EDGE_PARTS = 20 }; /* an edge of the data is one of so many parts of its axis */

typedef struct {
    const hull_point *ends; /* two */
    hull_side side;
    bool is_edge;
} facet;

/* Those that have stood longest come first, and those of the edge last. */
static int compare_facets(const void *left, const void *right)
{
    const facet *f = left, *g = right;
    if (f->is_edge != g->is_edge) return f->is_edge ? 1 : -1;
    if (f->ends->since != g->ends->since) return f->ends->since < g->ends->since ? -1 : 1;
    if (f->side != g->side) return f->side < g->side ? -1 : 1;
    return fraction_compare(&f->ends->x, &g->ends->x);
}

static uint32_t edge_width(range span)
{
    return (span.last - span.first) / EDGE_PARTS + 1;
}

static bool is_at_edge(const hull_point *ends, range span)
{
    const uint32_t earliest = MIN(ends[0].label[0], ends[1].label[0]);
    return ends->since + edge_width(span) > span.last ||
           (span.first > 1 && earliest < span.first + edge_width(span));
}

static void append_premise(formula *f, const hull_subject *s)
{
    const domain *over = query_domain(s->query);
    const char *where = s->scope->where;
    if (s->scope->range.given)
        formula_append(f, "%u <= %s <= %u %s ", over->span.first, over->kind->axis->name,
                       over->span.last, where ? "and" : "implies");
    if (where) formula_append(f, "(%s) implies ", where);
}

static void append_conclusion(formula *f, const hull_subject *s, hull_side side, const mpq_t slope,
                              const mpq_t intercept)
{
    formula_append(f, s->of_is_condition ? "(%s)" : "%s", s->of);
    formula_append(f, side == HULL_UPPER ? " <= " : " >= ");
    /* Otherwise 0*x stays, so that nothing is claimed of the cases in which x has no value. */
    if (mpq_sgn(slope) == 0 && s->undefined == 0)
        formula_append(f, "%Qd", intercept);
    else
        formula_append_line(f, slope, s->against, intercept);
}

typedef struct {
    report_table *exact, *numeric;
} facet_tables;

static void add_rational(facet_tables to, const mpq_t value)
{
    formula f = {0};
    formula_append(&f, "%Qd", value);
    CELLS(to.exact, STR(formula_text(&f)));
    CELLS(to.numeric, NUM(ball_of_rational(value).mid));
    formula_clear(&f);
}

static void add_end(facet_tables to, const hull_point *p, const expr_vocabulary *names)
{
    case_key key = {(uint32_t)names->key_count, .spell = names->spell_key};
    memcpy(key.values, p->label, sizeof key.values);
    CELLS(to.exact, STR(case_key_text(&key).text),
          STR(fraction_text(p->x.numerator, p->x.denominator).text),
          STR(fraction_text(p->y.numerator, p->y.denominator).text));
    CELLS(to.numeric, NUM(p->x.value), NUM(p->y.value));
}

static void add_facet(facet_tables to, const hull_subject *s, const facet *f)
{
    mpq_t slope, intercept;
    mpq_inits(slope, intercept, NULL);
    hull_line(&f->ends[0], &f->ends[1], slope, intercept);
    CELLS(to.exact, STR(f->side == HULL_UPPER ? "upper" : "lower"));
    add_rational(to, slope);
    add_rational(to, intercept);
    CELLS(to.exact, NUM(f->ends->since), NUM(f->is_edge));
    for (const hull_point *p = f->ends; p < f->ends + 2; p++)
        add_end(to, p, &query_domain(s->query)->names);
    formula inequality = {0};
    append_premise(&inequality, s);
    const size_t premise_length = inequality.length;
    append_conclusion(&inequality, s, f->side, slope, intercept);
    CELLS(to.exact, STR(formula_text(&inequality)));
    CELLS(to.numeric, STR(formula_text(&inequality) + premise_length));
    formula_clear(&inequality);
    mpq_clears(slope, intercept, NULL);
}

static facet_tables add_tables(report *out, const hull_subject *s)
{
    const domain *over = query_domain(s->query);
    facet_tables t;
    t.exact = report_add_table(out, "bounds", "Linear bounds on %s against %s over %s %s", s->of,
                               s->against, over->kind->name, query_describe(s->query).text);
    COLUMNS(t.exact, TEXT("side"), DETAIL(TEXT("slope")), DETAIL(TEXT("intercept")),
            INTEGER(text_format("since_%s", over->kind->axis->bound).text), FLAG("edge"),
            IF_ROOM(TEXT("first_case")), DETAIL(TEXT("first_x")), DETAIL(TEXT("first_y")),
            IF_ROOM(TEXT("second_case")), DETAIL(TEXT("second_x")), DETAIL(TEXT("second_y")),
            TEXT("inequality"));
    t.numeric = report_add_table(out, "facets", "The same bounds as decimals, with no premise");
    t.numeric->role = TABLE_BULK;
    COLUMNS(t.numeric, GENERAL("slope", 6), GENERAL("intercept", 6), GENERAL("first_x", 6),
            GENERAL("first_y", 6), GENERAL("second_x", 6), GENERAL("second_y", 6),
            TEXT("conclusion"));
    return t;
}

static void add_notes(report *out, const hull_subject *s)
{
    const domain *over = query_domain(s->query);
    const domain_axis *axis = over->kind->axis;
    const uint32_t width = edge_width(over->span);
    const short_text early =
        text_format(", or rests on a case in the first twentieth (up to %s = %u)", axis->name,
                    over->span.first + width - 1);
    const report_table *t = report_find(out, "bounds");
    report_summary(out,
                   "Against %s, %s has %s, of which %zu may be due only to the edge of the data.",
                   s->against, s->of, quote_count(report_rows(t), "linear bound").text,
                   quote_rows_where(t, "side", "edge", "yes").count);
    report_finding(out,
                   "These inequalities hold in %s cases. %s Each has been a facet of the hull from "
                   "%s = since_%s on.",
                   text_of_count(s->cases - s->undefined).text, over->worth, axis->bound,
                   axis->bound);
    report_note(out,
                "A facet is marked as made by the edge of the data if it appeared in the last "
                "twentieth of the %s (from %s = %u)%s.",
                axis->steps, axis->bound, over->span.last - width + 1,
                over->span.first > 1 ? early.text : "");
    if (s->undefined)
        report_caution(out, "Cases left out because one of the expressions has no value: %s.",
                       text_of_count(s->undefined).text);
}

bool facets_report(const hull *dated, const hull_subject *subject, report *out, error *err)
{
    const hull_chain *sides = dated->sides;
    facet *facets =
        memory_array(sides[HULL_UPPER].count + sides[HULL_LOWER].count, sizeof *facets, err);
    if (!facets) return false;
    size_t count = 0;
    for (hull_side side = 0; side < HULL_SIDES; side++) {
        for (size_t i = 0; i + 1 < sides[side].count; i++) {
            const hull_point *ends = &sides[side].vertices[i];
            const bool is_edge = is_at_edge(ends, query_domain(subject->query)->span);
            facets[count++] = (facet){ends, side, is_edge};
        }
    }
    qsort(facets, count, sizeof *facets, compare_facets);
    const facet_tables tables = add_tables(out, subject);
    for (size_t i = 0; i < count; i++)
        add_facet(tables, subject, &facets[i]);
    free(facets);
    add_notes(out, subject);
    return true;
}
