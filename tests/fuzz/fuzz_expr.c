/* The parser must survive any text, and the fast evaluator must agree with the exact one. */
#include "analysis/expr/aggregate.h"
#include "analysis/expr/exact.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

/* Any world will do, so long as both evaluators see the same one. */
static double of_layer(const void *context, size_t index, uint32_t a)
{
    (void)context;
    (void)index;
    return a % 5 ? (double)(a % 100) : NAN;
}

static void of_positions(const void *context, size_t index, const uint32_t *const *lengths,
                         size_t count, double *values)
{
    (void)context;
    (void)index;
    for (size_t i = 0; i < count; i++)
        if (lengths[0][i] > 0) values[i] = lengths[0][i] == lengths[1][i] + 1;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const expr_vocabulary names = {5,
                                          {{"a", "r1", EXPR_WHOLE, 3000},
                                           {"b", "r2", EXPR_WHOLE, 3000, .index = 1},
                                           {"count", "", EXPR_WHOLE, 100, NAME_OF_LAYER},
                                           {"P", "", EXPR_CONDITION, 1, NAME_OF_POSITION},
                                           {"x", "", EXPR_NUMBER, INFINITY, NAME_FIELD}},
                                          .within = &names,
                                          .of_layers = &names,
                                          .ordinal = {.type = EXPR_WHOLE, .bound = 3000}};
    static const expr_world world = {NULL, 2, 3000, of_layer, of_positions};
    static const uint32_t a[] = {1, 25, 3000, 7}, b[] = {0, 25, 2999, 3};
    char *text = strndup((const char *)bytes, size);
    expr_number x[] = {
        expr_number_missing(), expr_number_whole(-2), {0.1, 10}, {1e-30, 0, "1e-30"}};
    /* A text that is a decimal must be read as the C library reads it. */
    if (text && expr_number_read(text, &x[0]) && x[0].value != strtod(text, NULL)) abort();
    const expr_number *const records[] = {&x[0], &x[1], &x[2], &x[3]};
    const expr_block cases = {COUNT_OF(a), {a, b}, 7, &world, records};
    error err;
    expr *e = text ? expr_parse(text, &names, &err) : NULL;
    double fast[EXPR_BLOCK];
    /* An aggregate has no value until a query fills it in. */
    const bool evaluated = e && !expr_aggregates(e) && expr_evaluate(e, &cases, fast, &err);
    for (size_t i = 0; evaluated && i < cases.count; i++) {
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
