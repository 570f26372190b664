/* A perturbed game is Chomp with a few winning positions declared losing by fiat.
 *
 * They all lie in one layer, and are chosen so that each has exactly one effect, which a kernel can
 * apply by closing one bit of row1 between two batches:
 *
 *   1. The layer ends a batch of every kernel.
 *   2. No P-position of that layer can move to one, so the layer itself stays as it is.
 *   3. Each has a > b, so it shadows (a+, b, c, ...) and nothing else in the later layers.
 *   4. Each is a P-position of the next layer less one square, so the game does change there.
 *
 * They are not given to a consumer, which gets the P-positions that follow from them. */
#ifndef SOLVER_SIEVE_PERTURBATION_H
#define SOLVER_SIEVE_PERTURBATION_H

#include "solver/rules/rules.h"
#include "solver/sieve/sieve.h"

enum { MOST_FIAT_POSITIONS = 6 };

typedef struct {
    size_t count;
    position fiat[MOST_FIAT_POSITIONS];
} perturbation;

/* The layer that holds the fiat positions. */
uint32_t perturbation_layer(uint32_t rows);

/* Refuses a seed on a board that is too small for it to have an effect. */
bool perturbation_check(const sieve_options *options, error *err);

/* The choice depends on the seed and the rows alone. The seed 0 gives none. */
bool perturbation_choose(perturbation *p, const sieve_options *options, error *err);

#endif
