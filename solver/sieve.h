/* The fast solver: finds every P-position with a <= n, on all cores. */
#ifndef SOLVER_SIEVE_H
#define SOLVER_SIEVE_H

#include "solver/kernel.h"

typedef struct {
    uint32_t rows;      /* 1 .. MAX_ROWS */
    uint32_t n;         /* 1 .. MAX_LENGTH */
    uint32_t threads;   /* 0 for one on each core */
    const char *kernel; /* NULL for the fastest */
    double memory;      /* the bytes that may be used; 0 for all that the machine has */
    uint32_t longest_b; /* positions with a longer second row may be left out; 0 for no limit */
    uint32_t seed;      /* of a perturbed game (perturbation.h); 0 for Chomp itself */
} sieve_options;

/* Refuses bad options, and a board that cannot fit together with what the consumer holds: the
 * message then has the memory needed and the largest n that fits. */
bool sieve_check_for(const sieve_options *options, const consumer *to, error *err);

/* The same while the consumer is not known, for one that only tallies. */
bool sieve_check(const sieve_options *options, error *err);

/* The largest n, up to that of the valid options, that passes sieve_check. */
uint32_t sieve_largest_n(const sieve_options *options);

/* Calls sieve_check_for, and then gives the layers 1 .. n to the consumer. */
bool sieve_run(const sieve_options *options, const consumer *to, error *err);

#endif
