#include "analysis/paper/census.h"

#include "common/invariant.h"
#include "common/system/memory.h"

#include <stdlib.h>

typedef struct {
    census *parts, *end;
    double more_bytes_per_c;
} census_pass;

/* How many counts a census has, if the data stop at n. */
static size_t cell_count(const census *counted, uint32_t n)
{
    return ((size_t)MIN(counted->layers.last, n) + 1) * ((size_t)MIN(counted->last_c, n) + 1);
}

static size_t cell_index(const census *counted, uint32_t difference, uint32_t c)
{
    INVARIANT(difference <= counted->layers.last && c <= counted->last_c);
    return (size_t)difference * (counted->last_c + 1) + c;
}

static holding pass_holds(const void *context, pass_size size)
{
    const census_pass *pass = context;
    holding held = {.in_all = (size.n + 1.0) * pass->more_bytes_per_c};
    for (const census *part = pass->parts; part < pass->end; part++)
        held.in_all += (double)cell_count(part, size.n) * sizeof *part->counts;
    return held;
}

static void count_triples(census *counted, uint32_t a, const chunk *layer)
{
    for (size_t i = 0; i < layer->count; i++) {
        const uint32_t b = layer->length[1][i];
        const uint32_t c = layer->length[2][i];
        if (c <= counted->last_c) counted->counts[cell_index(counted, a - b, c)]++;
    }
}

/* The counts are allocated at the first layer, since only then has the scan found that they fit. */
static bool count_layer(void *context, uint32_t a, const chunk *layer, error *err)
{
    const census_pass *pass = context;
    for (census *part = pass->parts; part < pass->end; part++) {
        if (!part->counts)
            part->counts = memory_array(cell_count(part, MAX_LENGTH), sizeof *part->counts, err);
        if (!part->counts) return false;
        if (range_holds(part->layers, a)) count_triples(part, a, layer);
    }
    return true;
}

bool census_take(census *parts, size_t count, source *data, double more_bytes_per_c, error *err)
{
    uint32_t last_a = 0;
    for (size_t i = 0; i < count; i++)
        last_a = MAX(last_a, parts[i].layers.last);
    if (last_a > UINT16_MAX)
        return FAIL(err, "triples can be counted up to a = %d; give a smaller -n", UINT16_MAX);
    census_pass pass = {parts, parts + count, more_bytes_per_c};
    layer_visitor visitor = {count_layer, &pass, pass_holds};
    const consumer to = consumer_of_whole_layers(&visitor);
    return source_scan(data, last_a, &to, err);
}

void census_clear(census *counted)
{
    free(counted->counts);
    counted->counts = NULL;
}

uint32_t census_extending(const census *counted, uint32_t difference, uint32_t c)
{
    return counted->counts[cell_index(counted, difference, c)];
}
