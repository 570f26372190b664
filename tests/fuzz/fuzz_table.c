/* A table reader must survive any file, and give only sorted positions. Random changes would stop
 * at the first checksum, so the fuzzing build takes every checksum as right. */
#include "analysis/source/spool.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

static bool inspect_layer(void *context, uint32_t a, const chunk *layer, error *err)
{
    (void)context;
    (void)err;
    position previous = {.rows = layer->rows};
    for (size_t i = 0; i < layer->count; i++) {
        const position p = position_at(layer, i);
        for (uint32_t r = 1; r < p.rows; r++)
            if (p.length[r] > p.length[r - 1]) abort();
        if (p.length[0] != a || position_compare(&previous, &p) >= 0) abort();
        previous = p;
    }
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    input in;
    table t;
    error err;
    if (size == 0 || !input_of_bytes(&in, bytes, size, "input", &err)) return 0;
    if (table_of_input(&t, &in, &err)) {
        layer_visitor visitor = {inspect_layer, NULL};
        const consumer to = consumer_of_whole_layers(&visitor);
        table_scan(&t, t.n, 1, &to, &err);
        for (uint32_t a = 1; table_file_has_summary(&t.file) && a <= t.n; a++)
            if (layer_log_at(&t.summary, a).median[t.file.rows - 1] > a) abort();
        bool contained;
        table_contains(&t, &(position){t.file.rows, {t.n}}, &contained, &err);
        table_close(&t);
    }
    input_close(&in);
    return 0;
}
