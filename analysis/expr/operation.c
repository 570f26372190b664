#include "analysis/expr/operation.h"

#include "analysis/expr/operations/row.h"

#include <string.h>

/* In the order of the help. */
static const operation_group *const groups[] = {&arithmetic_operations, &rounding_operations,
                                                &elementary_operations, &integer_operations,
                                                &logic_operations};

const operation *operation_at(size_t i)
{
    for (size_t g = 0; g < COUNT_OF(groups); g++) {
        if (i < groups[g]->count) return &groups[g]->rows[i];
        i -= groups[g]->count;
    }
    return NULL;
}

const operation *operation_spelt(const char *name, size_t operands)
{
    for (size_t i = 0;; i++) {
        const operation *op = operation_at(i);
        if (!op)
            invariant_failed(__FILE__, __LINE__, "the grammar names only operations with rows");
        if (op->arity.operands == operands && strcmp(op->spelling.name, name) == 0) return op;
    }
}
