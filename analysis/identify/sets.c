#include "analysis/identify/sets.h"

#include "analysis/identify/trend.h"
#include "analysis/limits/cautions.h"
#include "analysis/limits/derived.h"
#include "common/report/quote.h"
#include "common/system/memory.h"

#include <stdlib.h>

/* A set, with each of its candidates as `identify` would judge it alone. */
typedef struct {
    ranked_form alone[MOST_IN_SET];
    set_member members[MOST_IN_SET];
} ranked_set;

typedef struct {
    estimate limits[MOST_IN_SET];
    ranked_set sets[MOST_ITEMS];
} ranked_sets;

static real_range window_for(const set_study *s, const quantity *q, const estimator *method)
{
    return s->window.given ? s->window.value : quantity_window(q, method, s->limits->axis.end);
}

static bool rank_alone(const form_census *census, const estimate *limit, const char *text,
                       ranked_form *f, error *err)
{
    ranking ranked;
    if (!ranking_init(&ranked, census, measurement_of_estimate(limit), 1, &(text_list){1, {text}},
                      err))
        return false;
    *f = ranked.forms[!ranked.forms[0].given];
    return true;
}

static bool rank_members(const set_study *s, ranked_sets *all, error *err)
{
    for (size_t i = 0; i < s->limits->count; i++) {
        const quantity *q = &s->limits->items[i];
        convergence verdict;
        form_census census;
        if (!quantity_estimate(q, &s->method, window_for(s, q, &s->method), &all->limits[i],
                               &verdict, err))
            return false;
        if (fabs(all->limits[i].value) > 1e6)
            return FAIL(err, "%.100s must be from -1e6 to 1e6, and seems to be %g", q->name,
                        all->limits[i].value);
        form_census_init(&census, s->bounds, all->limits[i].value);
        for (size_t set = 0; set < s->set_count; set++) {
            ranked_form *f = &all->sets[set].alone[i];
            if (!rank_alone(&census, &all->limits[i], s->sets[set].forms[i], f, err)) return false;
            all->sets[set].members[i] = (set_member){f->value, f->complexity};
        }
    }
    return true;
}

/* Leaves the members as this method finds them. */
static bool judge_sets(const set_study *s, const estimator *method, real_range window,
                       ranked_sets *all, set_verdict *verdicts, error *err)
{
    const quantity_list *list = s->limits;
    joint_limit limits[MOST_IN_SET];
    if (!derived_estimate_together(list->items, list->count, method, window, limits, err))
        return false;
    for (size_t set = 0; set < s->set_count; set++)
        verdicts[set] = set_judge(limits, all->sets[set].members, list->count, method->level);
    return true;
}

/* A set's luck is a product, so one sharp member can make it stand out whatever the others are. */
static void lead_with_carrier(report *out, const set_study *s, size_t set,
                              const set_member *members)
{
    const set_member *carrier = NULL;
    bool has_passenger = false;
    for (const set_member *m = members; m < members + s->limits->count; m++) {
        if (m->is_tied) continue;
        if ((m->allowed.last - m->allowed.first) * m->complexity < STANDS_OUT_BELOW)
            carrier = m;
        else
            has_passenger = true;
    }
    if (carrier && has_passenger)
        report_finding(
            out,
            "But %s for %s stands out by itself, and may carry the set: judge the others "
            "without it.",
            s->sets[set].forms[carrier - members], s->limits->items[carrier - members].name);
}

/* One sentence for the set that fares best, since a report has room for only a few notes. */
static void lead_with_best(report *out, const set_study *s, const ranked_sets *all,
                           const set_verdict *verdicts)
{
    size_t best = 0, fitting = 0;
    for (size_t set = 0; set < s->set_count; set++) {
        fitting += verdicts[set].fits;
        if (verdicts[set].fits &&
            (!verdicts[best].fits || verdicts[set].luck < verdicts[best].luck))
            best = set;
    }
    const set_verdict *v = &verdicts[best];
    const char *typed = s->sets[best].typed;
    if (fitting == 0)
        report_finding(out, "Allowing for drift, %s at %g%%.",
                       s->set_count > 1 ? "every set is rejected" : "the set is rejected",
                       100 * s->method.level);
    else if (v->stands_out)
        report_finding(
            out,
            "Allowing for drift, the set %s fits and stands out: its luck of %.2g is below %g. "
            "That is evidence, not proof.",
            typed, v->luck, STANDS_OUT_BELOW);
    else
        report_finding(
            out,
            "Allowing for drift, the set %s fits, but does not stand out: its luck of %.2g is "
            "not below %g.",
            typed, v->luck, STANDS_OUT_BELOW);
    if (fitting > 1)
        report_finding(out, "%zu of your sets fit, and that one has the least luck.", fitting);
    if (v->stands_out) lead_with_carrier(out, s, best, all->sets[best].members);
}

/* The level on a window can reject the true limits, so the verdict with drift comes first. */
static bool lead_with_drift(report *out, const set_study *s, double end, ranked_sets *all,
                            error *err)
{
    const estimator method = {s->method.level, .drift = true};
    const real_range window = quantity_window(s->limits->items, &method, end);
    set_verdict verdicts[MOST_ITEMS] = {0};
    if (window.first <= 0) return true;
    if (!judge_sets(s, &method, window, all, verdicts, err)) return lacks_data(err);
    lead_with_best(out, s, all, verdicts);
    report_advice(out, "What follows does not allow for drift, and so can reject the true limits. "
                       "Add --drift for the tables behind the verdict above.");
    return true;
}

static void add_sets(report *out, const set_study *s, const set_verdict *verdicts)
{
    report_table *t = report_add_table(
        out, "sets", "Each set of candidates, judged as a whole at %g%%", 100 * s->method.level);
    COLUMNS(t, TEXT("form"), FIXED("z", 2), FLAG("fits"), GENERAL("luck", 2), FLAG("stands_out"),
            GENERAL("as_simple", 3));
    for (size_t set = 0; set < s->set_count; set++) {
        const set_verdict *v = &verdicts[set];
        CELLS(t, STR(s->sets[set].typed), NUM(v->z), NUM(v->fits), NUM(v->luck), NUM(v->stands_out),
              NUM(v->complexity));
    }
    report_note(
        out, "The limits are taken in turn, and given_low to given_high is what each may be if "
             "the less simple candidates are true. A set fits if all of those hold their "
             "candidates, and its z is the worst of theirs. Its luck is how many sets as simple "
             "would fit random values. A tied limit all but follows from the others, so it is no "
             "further evidence, and the luck leaves it out.");
}

static void add_members(report *out, const set_study *s, const ranked_sets *all)
{
    report_table *t =
        report_add_table(out, "members", "Each candidate alone, and then within its set");
    t->role = TABLE_EVIDENCE;
    COLUMNS(t, INTEGER("set"), TEXT("limit"), TEXT("form"), FIXED("value", 5), FIXED("low", 5),
            FIXED("high", 5), FIXED("z", 2), GENERAL("luck", 2), IF_ROOM(FIXED("given_low", 5)),
            IF_ROOM(FIXED("given_high", 5)), UNLESS_EMPTY(FLAG("tied")));
    for (size_t set = 0; set < s->set_count; set++) {
        for (size_t i = 0; i < s->limits->count; i++) {
            const ranked_form *f = &all->sets[set].alone[i];
            const set_member *m = &all->sets[set].members[i];
            CELLS(t, NUM(set + 1), STR(s->limits->items[i].name), STR(s->sets[set].forms[i]),
                  NUM(f->value), ESTIMATED(all->limits[i], low), ESTIMATED(all->limits[i], high),
                  NUM(f->z), NUM(f->luck), NUM(m->allowed.first), NUM(m->allowed.last),
                  NUM(m->is_tied));
        }
    }
}

static bool study_sets(report *out, const set_study *s, real_range window, ranked_sets *all,
                       error *err)
{
    set_verdict verdicts[MOST_ITEMS] = {0};
    if (!derived_require_convergence(s->limits, window.last, err) || !rank_members(s, all, err) ||
        !judge_sets(s, &s->method, window, all, verdicts, err))
        return false;
    add_sets(out, s, verdicts);
    add_members(out, s, all);
    if (s->method.drift)
        lead_with_best(out, s, all, verdicts);
    else if (!lead_with_drift(out, s, window.last, all, err))
        return false;
    if (!report_has_answer(out))
        report_summary(
            out,
            "The data are too few to allow for drift. Without that, they accept %zu of your %s.",
            quote_rows_where(report_find(out, "sets"), "form", "fits", "yes").count,
            quote_count(s->set_count, "set").text);
    return true;
}

bool sets_report(report *out, const request *r, const set_study *study, error *err)
{
    const real_range window = window_for(study, study->limits->items, &study->method);
    ranked_sets *all = memory_array(1, sizeof *all, err);
    const bool ok = all && study_sets(out, study, window, all, err);
    free(all);
    if (!ok) return false;
    sequences_note(&study->limits->from, out);
    caution_if_short(r, study->limits, window.last, study->method.drift, out);
    return true;
}
