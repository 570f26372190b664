/* The Grundy values of some whole layers, kept for looking up, at two bytes each. */
#ifndef SOLVER_GRUNDY_VALUES_H
#define SOLVER_GRUNDY_VALUES_H

#include "common/range.h"
#include "common/system/memory.h"
#include "solver/grundy/grundy.h"
#include "solver/rules/shape.h"

typedef struct {
    shape board;
    range layers;
    size_t first_rank;
    pages values;
    bool is_borrowed; /* a copy of one that is kept elsewhere, so clearing it frees nothing */
} grundy_values;

/* The bound of `options` is a board, whose last layers from `first_a` on are kept. */
bool grundy_values_check(const grundy_options *options, uint32_t first_a, error *err);

/* Clear it even after a failure. */
bool grundy_values_init(grundy_values *v, const grundy_options *options, uint32_t first_a,
                        error *err);
void grundy_values_clear(grundy_values *v);

/* Row r of the i-th position is lengths[r][i]. One that is not in a kept layer is passed over. */
void grundy_values_look_up(const grundy_values *v, const uint32_t *const *lengths, size_t count,
                           double *values);

#endif
