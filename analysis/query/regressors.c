#include "analysis/query/regressors.h"

#include "common/invariant.h"

void regressors_add_terms(const regression_model *m, const expr **compiled, question_spec *spec)
{
    size_t first = MOST_QUERY_TERMS;
    while (first > 0 && !spec->terms[first - 1].text)
        first--;
    INVARIANT(first + m->count <= MOST_QUERY_TERMS);
    for (size_t k = 0; k < m->count; k++)
        spec->terms[first + k] = (query_term){m->regressors[k], &compiled[k], "--against"};
    spec->after = m->asked;
}

bool regressors_evaluate(const expr *const *compiled, size_t count, const expr_block *cases,
                         double (*values)[MOST_VARIABLES], error *err)
{
    double own[EXPR_BLOCK];
    for (size_t k = 0; k < count; k++) {
        if (!expr_evaluate(compiled[k], cases, own, err)) return false;
        for (size_t i = 0; i < cases->count; i++)
            values[i][k] = own[i];
    }
    return true;
}
