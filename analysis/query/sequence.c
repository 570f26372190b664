#include "analysis/query/sequence.h"

typedef struct {
    bool selected;
    double value;
} term;

static bool add_case(const void *context, void *state, const expr_block *cases, error *err)
{
    expr_fractions f; /* so that equal fractions have equal values */
    if (!expr_evaluate_fractions(((const sequence *)context)->of, cases, &f, NULL, err))
        return false;
    *(term *)state = (term){true, f.value[0]};
    return true;
}

static bool end_layer(void *context, void *state, uint32_t a, error *err)
{
    sequence *s = context;
    const term *t = state;
    if (!t->selected || (isnan(t->value) && !s->keeps_missing)) return true;
    return series_append(&s->points, a, t->value, err);
}

bool sequence_ask(sequence *s, query *q, const char *of, const char *where, error *err)
{
    const question_spec spec = {
        {s, sizeof(term), add_case, end_layer}, {{of, &s->of}}, &domain_layers, where};
    return query_ask(q, &spec, err) != NULL;
}
