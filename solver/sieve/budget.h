/* The one check of memory before a pass, whatever produces its layers. */
#ifndef SOLVER_SIEVE_BUDGET_H
#define SOLVER_SIEVE_BUDGET_H

#include "common/error.h"

#include <stdint.h>

typedef struct {
    uint32_t rows, n;
    double memory; /* the bytes that may be used; 0 for all that the machine has */
    /* What the producer and its consumer would need if the pass stopped at this n. */
    double (*bytes)(const void *context, uint32_t n);
    const void *context;
    uint32_t threads;   /* 0 for one on each core */
    const char *advice; /* another way out, for a refusal; or NULL */
} budget;

double budget_memory(const budget *b);

/* The largest n, up to the budget's own, that fits; 0 if none does. */
uint32_t budget_largest_n(const budget *b);

/* Refuses a pass that cannot fit, with the memory needed and the largest n that fits. */
bool budget_check(const budget *b, error *err);

#endif
