/* The summary itself, as a report. */
#include "analysis/analyses.h"

bool analyse_layers(source *data, const parameters *given, report *out, error *err)
{
    (void)given;
    const summary *all = source_summary(data, err);
    if (!all) return false;
    const uint32_t rows = data->rows;
    report_table *t = report_add_table(out, "layers", "The layers of %u rows", rows);
    COLUMNS(t, INTEGER(row_name_of(0, rows).text), INTEGER("count"));
    for (uint32_t r = 1; r < rows; r++)
        COLUMNS(t, FIXED(text_format("median_%s", row_name_of(r, rows).text).text, 1));
    for (uint32_t r = 1; r < rows; r++)
        COLUMNS(t, INTEGER(text_format("opening_%s", row_name_of(r, rows).text).text));
    uint64_t positions = 0;
    for (const layer_summary *layer = all->layers; layer < all->layers + all->count; layer++) {
        positions += layer->count;
        CELLS(t, NUM(layer->a), NUM(layer->count));
        for (uint32_t r = 1; r < rows; r++)
            CELLS(t, NUM(layer->median[r]));
        for (uint32_t r = 1; r < rows; r++)
            CELLS(t, layer->opening[r] == NO_OPENING ? BLANK : NUM(layer->opening[r]));
    }
    t = report_add_table(out, "total", "All layers");
    COLUMNS(t, INTEGER("n"), INTEGER("layers"), INTEGER("positions"));
    CELLS(t, NUM(data->n), NUM(all->count), NUM(positions));
    return true;
}
