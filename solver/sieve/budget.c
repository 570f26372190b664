#include "solver/sieve/budget.h"

#include "common/system/memory.h"
#include "common/system/relay.h"

#include <stdio.h>

double budget_memory(const budget *b)
{
    return b->memory > 0 ? b->memory : memory_available(relay_threads(b->threads));
}

/* Bisection, in which a trial at most doubles the n that is known to fit. */
uint32_t budget_largest_n(const budget *b)
{
    const double memory = budget_memory(b);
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
    if (memory_suffices(b->bytes(b->context, b->n), budget_memory(b), subject, err)) return true;
    if (b->advice) error_advise(err, "%s", b->advice);
    error_advise_n(err, budget_largest_n(b));
    return false;
}
