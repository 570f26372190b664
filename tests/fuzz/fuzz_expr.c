/* The parser must survive any text, and the fast evaluator must agree with the exact one. */
#include "analysis/query/expr/exact.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const expr_vocabulary names = {
        2, {{"a", "r1", EXPR_WHOLE, 3000}, {"b", "r2", EXPR_WHOLE, 3000}}};
    static const uint32_t a[] = {1, 25, 3000, 7}, b[] = {0, 25, 2999, 3};
    const expr_block cases = {COUNT_OF(a), {a, b}};
    char *text = strndup((const char *)bytes, size);
    error err;
    expr *e = text ? expr_parse(text, &names, &err) : NULL;
    double fast[EXPR_BLOCK];
    for (size_t i = 0; e && i < cases.count && (i > 0 || expr_evaluate(e, &cases, fast, &err));
         i++) {
        exact_result exact;
        if (!exact_evaluate(e, e->root, &cases, i, &exact, &err)) continue;
        const ball slow = exact.value;
        if (isnan(slow.mid) ? !isnan(fast[i])
                            : !(fabs(fast[i] - slow.mid) <= 1e-11 * fabs(slow.mid) + slow.radius))
            abort();
    }
    expr_free(e);
    free(text);
    return 0;
}
