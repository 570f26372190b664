/* The summary of any source, as a report. */
#include "analysis/command/command.h"

static bool analyse(const request *r, source *data, report *out, error *err)
{
    (void)r;
    const summary *all = source_summary(data, err);
    if (!all) return false;
    const uint32_t rows = data->rows;
    report_table *t = report_add_table(out, "layers", "The layers of %u rows", rows);
    COLUMNS(t, INTEGER(row_name_of(0, rows).text), INTEGER("count"));
    for (uint32_t row = 1; row < rows; row++)
        COLUMNS(t, FIXED(text_format("median_%s", row_name_of(row, rows).text).text, 1));
    for (uint32_t row = 1; row < rows; row++)
        COLUMNS(t, INTEGER(text_format("opening_%s", row_name_of(row, rows).text).text));
    uint64_t positions = 0;
    for (const layer_summary *layer = all->layers; layer < all->layers + all->count; layer++) {
        positions += layer->count;
        CELLS(t, NUM(layer->a), NUM(layer->count));
        for (uint32_t row = 1; row < rows; row++)
            CELLS(t, NUM(layer->median[row]));
        for (uint32_t row = 1; row < rows; row++)
            CELLS(t, layer->opening[row] == NO_OPENING ? BLANK : NUM(layer->opening[row]));
    }
    t = report_add_table(out, "total", "All layers");
    COLUMNS(t, INTEGER("n"), INTEGER("layers"), INTEGER("positions"));
    CELLS(t, NUM(data->n), NUM(all->count), NUM(positions));
    return true;
}

static const option options[] = {
    SOURCE_OPTIONS,
    REPORT_OPTIONS,
    {0},
};

const command command_layers = {
    .name = "layers",
    .operands = "SOURCE",
    .summary = "the summary of a table or a file of positions",
    .description =
        "Gives what `chomp solve` prints, from any source, and the number of positions in all.",
    .example = "chomp positions -n 10 | chomp layers -",
    .options = options,
    .needs = NEEDS_LAYERS,
    .analyse = analyse,
};
