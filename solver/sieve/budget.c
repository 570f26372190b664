#include "solver/sieve/budget.h"

#include "common/system/memory.h"
#include "common/system/relay.h"

#include <stdio.h>

static double memory_allowed(const budget *b)
{
    return b->memory > 0 ? b->memory : memory_available(relay_threads(b->threads));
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
    char subject[64];
    snprintf(subject, sizeof subject, "%u rows to n = %u need", b->rows, b->n);
    if (memory_suffices(b->bytes(b->context, b->n), memory_allowed(b), subject, err)) return true;
    error_advise_n(err, budget_largest_n(b));
    return false;
}
