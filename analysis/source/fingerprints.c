#include "analysis/source/fingerprints.h"

#include "common/mix.h"
#include "common/system/memory.h"

#include <stdlib.h>

bool fingerprints_init(fingerprints *f, uint32_t rows, uint32_t n, error *err)
{
    *f = (fingerprints){rows, memory_array(n + 1, sizeof(fingerprint), err)};
    return f->layer != NULL;
}

void fingerprints_clear(fingerprints *f)
{
    free(f->layer);
    f->layer = NULL;
}

/* A sum of hashes does not depend on where the chunks begin and end. */
static bool add_chunk(const void *context, void *state, const chunk *positions, error *err)
{
    (void)err;
    const uint32_t rows = ((const fingerprints *)context)->rows;
    fingerprint sum = *(fingerprint *)state;
    for (size_t i = 0; i < positions->count; i++) {
        if (rows < positions->rows && positions->length[rows][i] > 0) continue;
        /* The first row is the same throughout a layer, so the key leaves it out. The multiplier
         * is 2^64 over the golden ratio, as in Fibonacci hashing. */
        uint64_t key = 0;
        for (uint32_t r = 1; r < rows; r++)
            key = key * UINT64_C(0x9e3779b97f4a7c15) + positions->length[r][i];
        sum.count++;
        sum.hash += mix_bits(key + 1);
    }
    *(fingerprint *)state = sum;
    return true;
}

static bool end_layer(void *context, void *state, uint32_t a, error *err)
{
    (void)err;
    ((fingerprints *)context)->layer[a] = *(const fingerprint *)state;
    return true;
}

consumer fingerprints_consumer(fingerprints *f)
{
    return (consumer){f, sizeof(fingerprint), add_chunk, end_layer, NULL};
}

uint32_t fingerprints_differ(const fingerprints *f, const fingerprints *g, uint32_t n, bool by_hash)
{
    for (uint32_t a = 1; a <= n; a++)
        if (f->layer[a].count != g->layer[a].count ||
            (by_hash && f->layer[a].hash != g->layer[a].hash))
            return a;
    return 0;
}

/* With two rows or more, every layer has the P-position (a, a - 1, 0, ...). */
uint32_t fingerprints_reach(const fingerprints *f, uint32_t n)
{
    for (uint32_t a = 1; a < n && f->rows > 1; a++)
        if (f->layer[a].count == 0) return a;
    return n;
}
