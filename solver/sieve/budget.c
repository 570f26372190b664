#include "solver/sieve/budget.h"

#include "common/system/memory.h"

static double memory_allowed(const budget *b)
{
    return b->memory > 0 ? b->memory : machine_memory();
}

/* Bisection, in which a trial at most doubles the n that is known to fit. */
uint32_t budget_largest_n(const budget *b)
{
    const double memory = memory_allowed(b);
    uint32_t fits = 0, fails = b->n + 1;
    while (fails - fits > 1) {
        const uint32_t trial = MIN(fits + (fails - fits) / 2, 2 * fits + 1);
        if (b->bytes(b->context, trial) <= memory)
            fits = trial;
        else
            fails = trial;
    }
    return fits;
}

bool budget_check(const budget *b, error *err)
{
    const double memory = memory_allowed(b), needed = b->bytes(b->context, b->n);
    return needed <= memory ||
           FAIL(err,
                "%u rows to n = %u need %.4g GB of memory, and %.4g GB is available; the largest n "
                "that fits is %u",
                b->rows, b->n, needed / 1e9, memory / 1e9, budget_largest_n(b));
}
