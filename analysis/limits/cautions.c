#include "analysis/limits/cautions.h"

#include <string.h>

/* The control is in docs/methods.md, and tests/analysis/test_convergence.c repeats it. */
enum { LEAST_TRUSTED_LAYERS = 1000 };

void divergences_add(divergences *found, const quantity *q, convergence verdict)
{
    if (!verdict.is_rejected) return;
    if (!found->first) *found = (divergences){q, verdict};
    found->others += q != found->first;
}

static void suggest_division(const quantity *q, double growth, report *out)
{
    const char *x = q->points.axis.name;
    const short_text base = text_format(text_is_one_term(x) ? "%s" : "(%s)", x);
    const short_text power = growth == 1 ? base : text_format("%s^%g", base.text, growth);
    const bool is_bare = text_is_one_term(q->formula);
    report_advice(out, "It grows like %s, so divide by that: try --of '%s%s%s/%s'.", power.text,
                  is_bare ? "" : "(", q->formula, is_bare ? "" : ")", power.text);
}

void divergences_report(const divergences *found, report *out)
{
    static const char *const finding = "diverges, or approaches a limit too slowly to tell, so no "
                                       "interval or closed form is given for its limit.";
    const quantity *q = found->first;
    if (!q) return;
    if (quantity_is_derived(q))
        report_finding(out, "%s has a term that %s", q->name, finding);
    else if (strncmp(q->name, q->formula, strlen(q->formula)) == 0)
        report_finding(out, "%s %s", q->name, finding);
    else
        report_finding(out, "%s (%s) %s", q->formula, q->name, finding);
    if (found->verdict.growth > 0 && !q->is_slope && !quantity_is_derived(q))
        suggest_division(q, found->verdict.growth, out);
    if (found->others > 0)
        report_finding(out, "The same holds for every row in which converges is no.");
}

void caution_if_short(const request *r, const quantity_list *all, double end, bool is_in_tables,
                      report *out)
{
    if (!all->is_by_layer || end >= LEAST_TRUSTED_LAYERS) return;
    if (is_in_tables)
        say(r->messages, "warning",
            "below n = %d, an interval that allows for drift can still miss the limit",
            LEAST_TRUSTED_LAYERS);
    report_caution(
        out,
        "Treat an interval from only %.0f layers with caution. For the medians of four "
        "rows, many of the intervals below n = %d do not even meet the one at n = 10,000.",
        end, LEAST_TRUSTED_LAYERS);
}
