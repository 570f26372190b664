/* Each layer's count and a hash of its positions, by which two sources are compared. */
#ifndef ANALYSIS_SOURCE_FINGERPRINTS_H
#define ANALYSIS_SOURCE_FINGERPRINTS_H

#include "solver/stream/stream.h"

typedef struct {
    uint64_t count, hash;
} fingerprint;

typedef struct {
    uint32_t rows;      /* only positions with nothing below this many rows count */
    fingerprint *layer; /* by a */
} fingerprints;

bool fingerprints_init(fingerprints *f, uint32_t rows, uint32_t n, error *err);
void fingerprints_clear(fingerprints *f);
consumer fingerprints_consumer(fingerprints *f);

/* The first layer up to n in which the counts, or if asked the hashes, differ; or 0. */
uint32_t fingerprints_differ(const fingerprints *f, const fingerprints *g, uint32_t n,
                             bool by_hash);

/* The first layer that is empty and should not be, or else n. No comparison need go further. */
uint32_t fingerprints_reach(const fingerprints *f, uint32_t n);

#endif
