#include "analysis/query/pruning.h"

bool aggregate_can_be_skipped(const expr_aggregate *a)
{
    return expr_is_total(a->of) && (!a->where || expr_is_total(a->where)) &&
           (!a->rank || expr_is_total(a->rank));
}

static bool is_ruled_out(const question *q, const expr_world *answers, uint32_t a,
                         layer_knowledge known)
{
    const expr *condition = q->where ? q->where : q->read_where;
    return condition && expr_rules_out_layer(condition, answers, a, known);
}

void question_narrow(question *q, const expr_world *answers)
{
    range *span = &q->span;
    while (span->first < span->last && is_ruled_out(q, answers, span->last, KNOWS_A))
        span->last--;
    while (span->first < span->last && is_ruled_out(q, answers, span->first, KNOWS_A))
        span->first++;
}

void question_mark_layers(const question *q, const expr_world *answers, layer_knowledge known,
                          bool *wanted)
{
    for (uint32_t a = q->span.first; a <= q->span.last; a++)
        wanted[a] = wanted[a] || !is_ruled_out(q, answers, a, known);
}
