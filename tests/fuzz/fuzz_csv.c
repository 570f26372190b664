/* Any bytes, as CSV or as lists, are refused or open as a source whose positions can be read.
 * They are also tried as a pasted number, as records and as saved columns. */
#include "analysis/identify/measurement.h"
#include "analysis/source/fingerprints.h"
#include "analysis/source/source.h"
#include "tests/fuzz/fuzz.h"

#include <math.h>
#include <stdlib.h>

static void try_as_number(const uint8_t *bytes, size_t size)
{
    const short_text text = text_format("%.*s", (int)size, (const char *)bytes);
    measurement m;
    error err;
    if (measurement_read(&m, text.text, (optional_real){0}, &err) &&
        !(m.uncertainty > 0 && m.low <= m.value && m.value <= m.high))
        abort();
}

static bool check_bounds(void *context, uint32_t first, size_t count, const expr_number *cells,
                         error *err)
{
    (void)first;
    (void)err;
    const record_table *t = context;
    for (size_t i = 0; i < count * t->width; i++)
        if (fabs(cells[i].value) > t->columns[i % t->width].bound) abort();
    return true;
}

static void try_as_table(const uint8_t *bytes, size_t size, source_kind kind)
{
    input in;
    source data;
    error err;
    if (size == 0 || !input_of_bytes(&in, bytes, size, "input", &err) ||
        !source_open_input(&data, &(source_options){.other_tables = {kind, true}}, &in, &err))
        return;
    record_table *t = data.store->records;
    if (t && !source_scan_records(&data, t->count, check_bounds, t, &err)) abort();
    source_close(&data);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    enum { N = 200 }; /* or most of the time would go on empty layers */
    try_as_number(bytes, size);
    try_as_table(bytes, size, SOURCE_RECORDS);
    try_as_table(bytes, size, SOURCE_COLUMNS);
    input in;
    source data;
    error err;
    if (size == 0 || !input_of_bytes(&in, bytes, size, "input", &err) ||
        !source_open_input(&data, &(source_options){.solve = {.n = N, .threads = 1}}, &in, &err))
        return 0;
    fingerprints layers;
    const consumer to = fingerprints_consumer(&layers);
    if (!fingerprints_init(&layers, data.rows, N, &err)) abort();
    if (data.store->kind == SOURCE_CSV && !source_scan_subset(&data, N, &to, &err)) abort();
    fingerprints_clear(&layers);
    source_close(&data);
    return 0;
}
