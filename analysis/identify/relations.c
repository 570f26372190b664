/* The command `relations`: it estimates the user's limits together, and words what the search in
 * linear_relations.h finds among them. */
#include "analysis/identify/linear_relations.h"
#include "analysis/identify/ranking.h"
#include "analysis/limits/cautions.h"
#include "analysis/limits/derived.h"
#include "common/containers/buffer.h"
#include "common/report/quote.h"
#include "common/text/items.h"

#include <string.h>

typedef struct {
    quantity_choice quantity;
    optional_window range;
    relation_bounds bounds;
} relations_options;

/* The sums that are looked at. Relations much less simple than these could hardly stand out. */
enum { EFFORT = 300000 };

/* ---- A relation as text ---- */

static bool put(buffer *text, const char *more, error *err)
{
    return buffer_append(text, more, strlen(more), err);
}

static bool put_limit(buffer *text, const quantity *q, error *err)
{
    const char *typed = q->expression->text;
    if (!quantity_is_derived(q)) return put(text, typed, err);
    return put(text, "(", err) && put(text, typed, err) && put(text, ")", err);
}

static bool put_summand(buffer *text, const quantity *limits, monomial m, int times, error *err)
{
    const bool is_reciprocal = m.kind == MONOMIAL_RECIPROCAL;
    const short_text factor = text_format("%d%c", times, is_reciprocal ? '/' : '*');
    if ((is_reciprocal || times > 1) && !put(text, factor.text, err)) return false;
    if (!put_limit(text, &limits[m.first], err)) return false;
    if (m.kind != MONOMIAL_PRODUCT) return true;
    if (m.second == m.first) return put(text, "^2", err);
    return put(text, "*", err) && put_limit(text, &limits[m.second], err);
}

/* The side of the equation that has the coefficients of this sign, so that it needs no minus. */
static bool put_side(buffer *text, const linear_relation *r, const quantity *limits, int sign,
                     error *err)
{
    const size_t start = text->size;
    if (sign < 0 && r->constant > 0 && !put(text, text_format("%.0f", r->constant).text, err))
        return false;
    for (size_t i = 0; i < r->count; i++) {
        const int times = sign * r->coefficients[i];
        if (times < 0) continue;
        if (text->size > start && !put(text, " + ", err)) return false;
        if (!put_summand(text, limits, r->monomials[i], times, err)) return false;
    }
    return text->size > start || put(text, "0", err);
}

/* "S2 = 1 + 2*L2L", with its terminator. */
static bool spell_relation(buffer *text, const linear_relation *r, const quantity *limits,
                           error *err)
{
    return put_side(text, r, limits, 1, err) && put(text, " = ", err) &&
           put_side(text, r, limits, -1, err) && buffer_append(text, "", 1, err);
}

/* ---- The report ---- */

static bool add_relations(report *out, const linear_relations *found, const quantity *limits,
                          double level, real_range window, error *err)
{
    report_table *t = report_add_table(
        out, "relations",
        "Relations that the %g%% intervals allow, simplest first (allowing for drift, on %s)",
        100 * level, window_text(window).text);
    t->role = TABLE_EVIDENCE;
    COLUMNS(t, TEXT("relation"), FIXED("z", 2), GENERAL("luck", 2), FLAG("stands_out"),
            GENERAL("low", 2), GENERAL("high", 2), IF_ROOM(INTEGER("as_simple")));
    for (const linear_relation *r = found->items; r < found->items + found->count; r++) {
        buffer text = {0};
        const bool ok = spell_relation(&text, r, limits, err);
        if (ok)
            CELLS(t, STR((const char *)text.bytes), NUM(FITS_WITHIN * r->miss / r->margin),
                  NUM(r->luck), NUM(r->stands_out), NUM(r->miss - r->margin),
                  NUM(r->miss + r->margin), NUM(r->complexity));
        buffer_clear(&text);
        if (!ok) return false;
    }
    return true;
}

static void add_verdict(report *out, const linear_relations *found)
{
    const quoted_list standing =
        quote_rows_where(report_find(out, "relations"), "relation", "stands_out", "yes");
    if (standing.count > 0)
        report_finding(out, "%zu %s out: %s. That is evidence, not proof.%s", standing.count,
                       standing.count == 1 ? "relation stands" : "relations stand", standing.text,
                       standing.count < found->count
                           ? " The others fit no better than chance would give."
                           : "");
    else
        report_finding(out, "No relation stands out: %s.",
                       found->count > 0 ? "those below fit no better than chance would give"
                                        : "none of those tried fits");
    report_note(out,
                "low to high is the interval for the left side less the right, and z is its centre "
                "over a quarter of its width. luck is how many relations as simple and as sharp "
                "would fit random values, and a relation stands out if that is below %g.",
                STANDS_OUT_BELOW);
    report_note(out,
                "%s relations were tried, up to a size of %.0f. One that follows from those "
                "listed, or contradicts them, is left out.",
                text_of_count(found->tried).text, found->most_size);
}

static void add_limits(report *out, const quantity_list *all, const joint_limit *limits,
                       double level)
{
    report_table *t = report_add_table(out, "limits", "The limits, as estimated together");
    t->role = TABLE_BULK;
    COLUMNS(t, TEXT("limit"), ESTIMATE_COLUMNS(7));
    for (size_t i = 0; i < all->count; i++) {
        const estimate e = joint_interval(&limits[i], level);
        CELLS(t, STR(all->items[i].name), ESTIMATE_CELLS(e));
    }
}

/* A limit that is given twice would stand out for being equal to itself. */
static bool require_distinct(const quantity_list *all, error *err)
{
    for (const quantity *q = all->items; q < all->items + all->count; q++)
        for (const quantity *earlier = all->items; earlier < q; earlier++)
            if (strcmp(q->name, earlier->name) == 0)
                return FAIL(err, "%.100s is in the list twice", q->name);
    return true;
}

static bool relate(const request *r, const quantity_list *all, real_range given, report *out,
                   error *err)
{
    const relations_options *o = r->options;
    const estimator method = {o->bounds.level, .drift = true};
    const real_range window = o->range.given ? given : estimator_window(&method, &all->axis);
    joint_limit limits[MOST_RELATED];
    linear_relations found;
    if (!require_distinct(all, err) || !derived_require_convergence(all, window.last, err) ||
        !derived_estimate_together(all->items, all->count, &method, window, limits, err) ||
        !linear_relations_find(&found, limits, all->count, o->bounds, err) ||
        !add_relations(out, &found, all->items, method.level, window, err))
        return false;
    add_verdict(out, &found);
    add_limits(out, all, limits, method.level);
    sequences_note(&all->from, out);
    caution_if_short(r, all, window.last, true, out);
    return true;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const relations_options *o = r->options;
    real_range given = o->range.value;
    quantity_list all = {0};
    const bool ok = quantities_collect(&all, r, data, &o->quantity, &given, o->range.given, err) &&
                    relate(r, &all, given, out, err);
    quantities_clear(&all);
    return ok;
}

static bool prepare(request *r, error *err)
{
    relations_options *o = r->options;
    o->bounds.effort = EFFORT;
    o->quantity.name = request_take_operand(r);
    if (!o->quantity.name || !request_names_source(r))
        return FAIL(err, "relations takes a list of limits, such as 'L1H, L2H, S2', and a source");
    if (item_count(o->quantity.name) > MOST_RELATED)
        return FAIL(err, "give at most %d limits", MOST_RELATED);
    return quantity_prepare(r, &o->quantity, err);
}

static const option options[] = {
    SOURCE_OPTIONS,
    {"products", NULL, "also use the reciprocals of the limits, and their products in pairs",
     FIELD(relations_options, bounds.products)},
    {"max-coefficient", "M", "the largest coefficient of a limit",
     FIELD(relations_options, bounds.most_coefficient), .initial = "12", .least = 1, .most = 100},
    {"range", "LO:HI", "the window to estimate the limits on (default: all but the first sixth)",
     FIELD(relations_options, range)},
    OPTION_LET(relations_options, quantity.cases.scope.definitions),
    OPTION_THRESHOLD_AT(relations_options, quantity.cases.scope.threshold),
    {"level", "P", "the confidence level of intervals", FIELD(relations_options, bounds.level),
     .initial = "0.95", .most = 1},
    REPORT_OPTIONS,
    {0},
};

const command command_relations = {
    .name = "relations",
    .operands = "LIMITS SOURCE",
    .summary = "linear relations between limits",
    .description = "Looks for linear relations with small whole coefficients between limits, such "
                   "as S2 = 1 + 2*L2L. LIMITS is a list with commas. Each item is a name such as "
                   "L3H, S2 or W2; or limit(E where C), the limit of a formula E over the layers "
                   "that meet the condition C; or a formula in those. A relation is listed if the "
                   "intervals of the limits allow it, and it does not follow from those listed "
                   "before. The intervals allow for drift, and for the slow waves that the limits "
                   "share. Some relation always fits by chance, so look for those that stand out.",
    .example = "chomp relations 'L1H, L1L, L2H, L2L, S2, W2' -k 3 -n 2000",
    .options = options,
    .options_size = sizeof(relations_options),
    .needs = NEEDS_LAYERS,
    .prepare = prepare,
    .analyse = analyse,
};
