/* The count, mean, spread, extremes and quantiles of some expressions, by group. */
#include "analysis/cases/breakdown.h"
#include "analysis/command/command.h"
#include "analysis/query/query.h"
#include "common/report/quote.h"
#include "common/text/items.h"
#include "common/text/named_list.h"

#include <string.h>

typedef struct {
    short_text name;
    double share;
    column_role role;
} quantile_column;

static const quantile_column usual_quantiles[] = {
    {{"min"}, 0},      {{"q05"}, 0.05, SHOWN_IF_ROOM}, {{"q25"}, 0.25, SHOWN_IF_ROOM},
    {{"median"}, 0.5}, {{"q75"}, 0.75, SHOWN_IF_ROOM}, {{"q95"}, 0.95, SHOWN_IF_ROOM},
    {{"max"}, 1}};

typedef struct {
    const char *of, *by;
    text_list quantiles;
    case_scope scope;
    /* What those texts mean. */
    named_list expressions, keys;
    size_t extra_count;
    quantile_column extra[MOST_ITEMS];
} stats_options;

_Static_assert(MOST_DESCRIBED + MOST_GROUP_KEYS <= MOST_QUERY_TERMS, "one question has them all");

static bool has_name(const quantile_column *columns, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(columns[i].name.text, name) == 0) return true;
    return false;
}

static bool is_own_column(const stats_options *o, const char *name)
{
    return word_is_listed(name, "expression count mean sd exact quantile_error undefined min_exact "
                                "min_at max_exact max_at") ||
           has_name(usual_quantiles, COUNT_OF(usual_quantiles), name) ||
           has_name(o->extra, o->extra_count, name);
}

/* A lone key is called "group" unless it was named. A key such as count needs a prefix. */
static void add_key_column(report_table *t, const stats_options *o, size_t k)
{
    const char *name = o->keys.count > 1 || o->keys.is_named[k] ? o->keys.names[k] : "group";
    const short_text prefixed = text_format("group_%s", name);
    COLUMNS(t, GENERAL(is_own_column(o, name) ? prefixed.text : name, 6));
}

/* It is last, and gives way to a key of its name, since scripts are older than it is. The screen
 * always has it where it counts something by group. */
static void add_sum_column(report_table *t, const breakdown *found)
{
    const column sum = GENERAL(report_has_column(t, "sum") ? "sum_of_values" : "sum", 15);
    const bool counts = found->key_count > 0 && expr_type_of(found->of[0]) != EXPR_NUMBER;
    COLUMNS(t, counts ? sum : IF_ROOM(sum));
}

static void add_columns(report_table *t, const stats_options *o)
{
    if (o->expressions.count > 1) COLUMNS(t, TEXT("expression"));
    for (size_t k = 0; k < o->keys.count; k++)
        add_key_column(t, o, k);
    COLUMNS(t, INTEGER("count"), GENERAL("mean", 6), GENERAL("sd", 4));
    for (const quantile_column *q = usual_quantiles;
         q < usual_quantiles + COUNT_OF(usual_quantiles); q++)
        COLUMNS(t, column_in_role(GENERAL(q->name.text, 6), q->role));
    COLUMNS(t, DETAIL(FLAG("exact")), UNLESS_EMPTY(GENERAL("quantile_error", 1)),
            UNLESS_EMPTY(INTEGER("undefined")));
    /* Beside several rows of quantiles there would be room for only some of these. */
    const column_role role = o->by || o->expressions.count > 1 ? SHOWN_IN_DETAIL : SHOWN_IF_ROOM;
    COLUMNS(t, column_in_role(TEXT("min_exact"), role), column_in_role(TEXT("min_at"), role),
            column_in_role(TEXT("max_exact"), role), column_in_role(TEXT("max_at"), role));
    for (size_t k = 0; k < o->extra_count; k++)
        COLUMNS(t, GENERAL(o->extra[k].name.text, 6));
}

static void add_extreme(report_table *t, const extreme *e)
{
    const bool is_exact = e->witness.count && e->value.denominator > 0;
    CELLS(t, is_exact ? STR(fraction_text(e->value.numerator, e->value.denominator).text) : BLANK,
          e->witness.count ? STR(case_key_text(&e->witness).text) : BLANK);
}

static void add_group(report_table *t, const stats_options *o, const group *g)
{
    for (size_t k = 0; k < o->keys.count; k++)
        CELLS(t, NUM(g->keys[k]));
    CELLS(t, NUM(g->values.count), NUM(distribution_mean(&g->values)),
          NUM(distribution_sd(&g->values)));
    /* The bound covers the quantiles that follow it, too. */
    double error_bound = 0, extra[MOST_ITEMS];
    for (size_t k = 0; k < o->extra_count; k++)
        extra[k] = distribution_quantile(&g->values, o->extra[k].share, &error_bound);
    for (size_t k = 0; k < COUNT_OF(usual_quantiles); k++)
        CELLS(t, NUM(distribution_quantile(&g->values, usual_quantiles[k].share, &error_bound)));
    CELLS(t, NUM(error_bound == 0), NUM(error_bound), NUM(g->undefined));
    add_extreme(t, &g->least);
    add_extreme(t, &g->most);
    for (size_t k = 0; k < o->extra_count; k++)
        CELLS(t, NUM(extra[k]));
    CELLS(t, NUM(distribution_sum(&g->values)));
}

static const char *key_to_conditions(const breakdown *found)
{
    for (size_t k = 0; k < found->key_count; k++)
        if (expr_type_of(found->by[k]) == EXPR_CONDITION)
            return found->key_count == 1 ? " (1 where it holds, and 0 where not)"
                                         : " (a condition is 1 where it holds, and 0 where not)";
    return "";
}

/* The rows from `first` on are the groups of one expression. */
static void sum_up(report *out, const report_table *t, size_t first, const char *name)
{
    const size_t groups = report_rows(t) - first;
    const row_extremes means = report_extremes(t, first, "mean");
    if (means.least == report_rows(t)) {
        report_summary(out, "%s has no value in any of the cases.", name);
        return;
    }
    const short_text least = quote_cell(t, report_extremes(t, first, "min").least, "min");
    const short_text most = quote_cell(t, report_extremes(t, first, "max").most, "max");
    if (groups == 1)
        report_summary(
            out, "%s has a mean of %s and a median of %s%s in %s, and runs from %s to %s.", name,
            QUOTE(t, first, "mean"), report_number(t, first, "exact") != 0 ? "" : "about ",
            QUOTE(t, first, "median"),
            quote_count((uint64_t)report_number(t, first, "count"), "case").text, least.text,
            most.text);
    else
        report_summary(out, "%s runs from %s to %s, and its means in the %s from %s to %s.", name,
                       least.text, most.text, quote_count(groups, "group").text,
                       QUOTE(t, means.least, "mean"), QUOTE(t, means.most, "mean"));
}

static void add_report(report *out, const breakdown *found, const stats_options *o, const query *q)
{
    const domain *over = query_domain(q);
    report_table *t = report_add_table(out, "stats", "%s over %s %s%s%s%s", o->of, over->kind->name,
                                       query_describe(q).text, o->by ? ", by " : "",
                                       o->by ? o->by : "", key_to_conditions(found));
    add_columns(t, o);
    add_sum_column(t, found);
    enum { MOST_SUMMED_UP = 4 };
    for (size_t e = 0; e < found->count; e++) {
        const size_t first = report_rows(t);
        for (size_t i = 0; i < found->all[e].groups.count; i++) {
            if (found->count > 1) CELLS(t, STR(o->expressions.names[e]));
            add_group(t, o, group_at(&found->all[e], i));
        }
        if (e < MOST_SUMMED_UP) sum_up(out, t, first, o->expressions.names[e]);
    }
    report_note(out,
                "Where the quantiles are not exact, each is within quantile_error of the truth. "
                "Cases in which the expression has no value are counted apart, as undefined.");
    if (over->caveat) report_caution(out, "%s", over->caveat);
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const stats_options *o = r->options;
    breakdown found = {o->expressions.count, o->keys.count};
    question_spec spec = {breakdown_consumer(&found)};
    for (size_t e = 0; e < found.count; e++)
        spec.terms[e] = (query_term){o->expressions.texts[e], &found.of[e]};
    for (size_t k = 0; k < found.key_count; k++)
        spec.terms[found.count + k] = (query_term){o->keys.texts[k], &found.by[k], "--by"};
    query *q = query_of(r, data, &o->scope, &spec, err);
    const bool ok = q && query_run(q, err) &&
                    (!breakdown_is_empty(&found) || domain_refuse_empty(query_domain(q), "", err));
    if (ok) breakdown_finish(&found);
    if (ok) add_report(out, &found, o, q);
    breakdown_clear(&found);
    query_close(q);
    return ok;
}

/* Its column is named by the percentage, as the usual ones are: q01, q90, q99.9. */
static bool add_quantile(stats_options *o, const char *text, error *err)
{
    double share;
    if (!expr_constant_with(text, &o->scope.definitions, &share, err)) return false;
    if (!(share >= 0 && share <= 1))
        return FAIL(err, "'%.60s' is not a fraction from 0 to 1, such as 0.99", text);
    const double percentage = 100 * fabs(share);
    const short_text name = text_format("q%02.10g", percentage);
    if (!is_own_column(o, name.text)) o->extra[o->extra_count++] = (quantile_column){name, share};
    return true;
}

static bool prepare(request *r, error *err)
{
    stats_options *o = r->options;
    o->of = request_take_operand(r);
    if (!o->of) return FAIL(err, "stats needs an expression, as in: %s", r->command->example);
    if (!named_list_read(&o->expressions, o->of, MOST_DESCRIBED, err)) return false;
    if (o->by && !named_list_read(&o->keys, o->by, MOST_GROUP_KEYS, err))
        return FAIL_IN(err, "--by");
    for (size_t i = 0; i < o->quantiles.count; i++)
        if (!add_quantile(o, o->quantiles.items[i], err)) return FAIL_IN(err, "--quantile");
    return scope_prepare(r, &o->scope, err);
}

static const option options[] = {
    SOURCE_OPTIONS,
    SCOPE_OPTIONS(stats_options),
    {"by", "EXPR,...", "make a group for each value of this, or each combination of these",
     FIELD(stats_options, by)},
    {"quantile", "Q", "give this quantile too, such as 0.99; may be repeated",
     FIELD(stats_options, quantiles)},
    REPORT_OPTIONS,
    {0},
};

const command command_stats = {
    .name = "stats",
    .operands = "'EXPR, ...' SOURCE",
    .summary = "describe any quantity, by group",
    .description =
        "Gives the count, sum, mean, standard deviation, extremes and quantiles of each expression "
        "over "
        "the cases, and says whether the quantiles are exact. The least and greatest values come "
        "with the first case that has them, and as fractions where they are rational. Write `EXPR "
        "as NAME` to name an expression in the output.",
    .example = "chomp stats 'd/a' --by 'a % 7' --where 'c > 0' -n 200",
    .options = options,
    .options_size = sizeof(stats_options),
    .needs = NEEDS_LAYERS,
    .prepare = prepare,
    .analyse = analyse,
};
