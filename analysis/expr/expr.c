/* An expression as a whole: its type, its aggregates, and freeing it. */
#include "analysis/expr/node.h"
#include "analysis/expr/variable.h"

#include <stdlib.h>

double expr_variable_value(const expr_variable *v, const expr_block *cases, size_t i)
{
    return variable_read(v, cases, i).value;
}

expr_type expr_type_of(const expr *e)
{
    return e->root->type;
}

const expr_variable *expr_lone_name(const expr *e)
{
    return e->root->kind == NODE_VARIABLE ? e->root->variable : NULL;
}

const char *expr_reading(const expr *e)
{
    return e->was_read_otherwise ? e->reading : NULL;
}

const char *expr_written_out(const expr *e)
{
    return e->has_definitions ? e->reading : NULL;
}

const char *expr_warning(const expr *e)
{
    return e->warning;
}

expr_aggregate *expr_aggregates(const expr *e)
{
    return e->aggregates;
}

static void aggregate_free(expr_aggregate *a)
{
    for (size_t i = 0; i < a->value_count; i++)
        stored_clear(&a->values[i]);
    free(a->values);
    mpq_clear(a->share);
    expr_free(a->of);
    expr_free(a->where);
    expr_free(a->rank);
    free(a);
}

void expr_free(expr *e)
{
    while (e && e->aggregates) {
        expr_aggregate *a = e->aggregates;
        e->aggregates = a->next;
        aggregate_free(a);
    }
    if (e) free(e->reading);
    if (e) free(e->warning);
    free(e);
}
