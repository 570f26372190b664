/* The results of a source that a keeper (keeper.h) can hold for later requests. */
#ifndef ANALYSIS_SOURCE_KEPT_H
#define ANALYSIS_SOURCE_KEPT_H

#include "analysis/source/keeper.h"
#include "analysis/source/store.h"
#include "solver/grundy/values.h"

/* Before a pass up to n: if that would need the sieve, solves into the store's temporary table,
 * where this pass and later ones then find the positions. Without room it leaves the pass to solve
 * for itself, so it fails only on Ctrl-C. Call keeper_drop on the store before freeing it. */
bool keep_positions(source_store *store, const source_options *how, uint32_t n, error *err);

/* As proof_init and grundy_values_init, but the result may be borrowed from the keeper. */
bool keep_proof(keeper *k, column_proof *proof, proof_extent extent, const march_options *how,
                error *err);
bool keep_grundy_values(keeper *k, grundy_values *values, const grundy_options *how,
                        uint32_t first_a, error *err);

#endif
