/* The widths of vector for which the Grundy sieve and the prover have code. This header is apart
 * from least_free.h, whose intrinsics take half a second to compile. */
#ifndef SOLVER_BITS_VECTOR_KIND_H
#define SOLVER_BITS_VECTOR_KIND_H

#include "common/error.h"

#include <stddef.h>

typedef enum { VECTORS_NONE, VECTORS_AVX2, VECTORS_AVX512 } vector_kind;

/* By the sieve's names for its kernels, or with NULL the widest that this processor has. */
bool vector_kind_named(const char *name, vector_kind *kind, error *err);

/* Of one vector. */
static inline size_t vector_words(vector_kind kind)
{
    return kind == VECTORS_AVX512 ? 8 : kind == VECTORS_AVX2 ? 4 : 1;
}

#endif
