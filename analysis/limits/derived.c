#include "analysis/limits/derived.h"

#include "common/invariant.h"

static joint_input input_of(const quantity *q, const quantity *term, const estimator *method,
                            real_range window)
{
    if (q->has_default_windows) window = quantity_window(term, method, window.last);
    return (joint_input){term->name, &term->points, term->is_slope, window};
}

/* `terms` has the estimates of the expression's own terms. */
static bool apply(const quantity *q, const joint_limit *terms, double level, joint_limit *result,
                  error *err)
{
    const limit_expression *e = q->expression;
    *result = terms[0];
    return limit_is_lone(e) ||
           joint_apply(limit_function(e), terms, e->term_count, level, result, err) ||
           FAIL_IN(err, "%.100s", q->name);
}

bool derived_estimate_together(const quantity *items, size_t count, const estimator *method,
                               real_range window, joint_limit *limits, error *err)
{
    /* Only the terms that these use take part, so that others in the list do not move the cosines.
     */
    joint_input inputs[MOST_JOINT_LIMITS];
    size_t input_count = 0, input_of_term[MOST_JOINT_LIMITS] = {0};
    bool is_used[MOST_JOINT_LIMITS] = {0};
    for (const quantity *q = items; q < items + count; q++) {
        INVARIANT(q->expression && q->terms == items->terms);
        for (size_t i = 0; i < q->expression->term_count; i++) {
            const size_t term = q->expression->terms[i];
            if (is_used[term]) continue;
            is_used[term] = true;
            input_of_term[term] = input_count;
            inputs[input_count++] = input_of(q, &q->terms[term], method, window);
        }
    }
    joint_limit all[MOST_JOINT_LIMITS], own[MOST_JOINT_LIMITS] = {0};
    if (!joint_estimate(method, inputs, input_count, all, err)) return false;
    for (size_t item = 0; item < count; item++) {
        const limit_expression *e = items[item].expression;
        for (size_t i = 0; i < e->term_count; i++)
            own[i] = all[input_of_term[e->terms[i]]];
        if (!apply(&items[item], own, method->level, &limits[item], err)) return false;
    }
    return true;
}

bool derived_estimate(const quantity *q, const estimator *method, real_range window, estimate *e,
                      convergence *verdict, error *err)
{
    if (!quantity_convergence(q, window.last, verdict, err)) return false;
    if (verdict->is_rejected && method->drift) {
        *e = estimate_under(method, *verdict, (estimate){0});
        return true;
    }
    joint_limit limit;
    if (!derived_estimate_together(q, 1, method, window, &limit, err)) return false;
    *e = joint_interval(&limit, method->level);
    return true;
}

real_range derived_window(const quantity *q, const estimator *method, double end)
{
    real_range widest = {end, end};
    for (size_t i = 0; i < q->expression->term_count; i++)
        widest.first = fmin(widest.first,
                            quantity_window(&q->terms[q->expression->terms[i]], method, end).first);
    return widest;
}

bool derived_find_divergence(const quantity *q, double end, const quantity **term,
                             convergence *verdict, error *err)
{
    for (size_t i = 0; i < q->expression->term_count; i++) {
        *term = &q->terms[q->expression->terms[i]];
        if (!quantity_convergence(*term, end, verdict, err)) return false;
        if (verdict->is_rejected) return true;
    }
    *term = NULL;
    return true;
}

bool derived_require_convergence(const quantity_list *all, double end, error *err)
{
    for (const quantity *q = all->items; q < all->items + all->count; q++) {
        const quantity *term;
        convergence verdict;
        if (!derived_find_divergence(q, end, &term, &verdict, err)) return false;
        if (term)
            return FAIL(err,
                        "%.200s diverges, or approaches a limit too slowly to tell, so it "
                        "cannot be compared with other limits",
                        term->name);
    }
    return true;
}
