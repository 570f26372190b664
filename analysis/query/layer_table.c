#include "analysis/query/layer_table.h"

#include "common/invariant.h"

static bool add_layer(const void *context, void *state, const expr_block *cases, error *err)
{
    (void)state;
    const expr_aggregate *a = context;
    INVARIANT(cases->count == 1 && cases->a < a->value_count);
    return expr_evaluate_stored(a->of, cases, &a->values[cases->a], err);
}

bool layer_table_init(case_consumer *to, expr_aggregate *a, uint32_t last, error *err)
{
    *to = (case_consumer){.context = a, .add = add_layer};
    return aggregate_reserve(a, last + 1, err);
}
