/* The summary of any source, as a report. */
#include "analysis/command/command.h"
#include "common/report/quote.h"

static bool analyse(const request *r, source *data, report *out, error *err)
{
    (void)r;
    const summary *all = source_summary(data, err);
    if (!all) return false;
    report_table *t = report_add_table(out, "layers", "The layers of %u rows", data->rows);
    const size_t count = summary_column_count(data->rows);
    /* Making a column formats its name, so the columns are made once and not for each layer. */
    summary_column columns[SUMMARY_MOST_COLUMNS];
    for (size_t i = 0; i < count; i++) {
        columns[i] = summary_column_at(data->rows, i);
        const char *name = columns[i].name;
        COLUMNS(t, columns[i].kind == SUMMARY_MEDIAN ? FIXED(name, 1) : INTEGER(name));
    }
    uint64_t positions = 0;
    for (const layer_summary *layer = all->layers; layer < all->layers + all->count; layer++) {
        positions += layer->count;
        for (size_t i = 0; i < count; i++)
            CELLS(t, NUM(summary_value(layer, &columns[i])));
    }
    t = report_add_table(out, "total", "All layers");
    COLUMNS(t, INTEGER("n"), INTEGER("layers"), INTEGER("positions"));
    CELLS(t, NUM(data->n), NUM(all->count), NUM(positions));
    report_summary(out, "Up to n = %u, the game on %s has %s in %s.", data->n,
                   quote_count(data->rows, "row").text, quote_count(positions, "P-position").text,
                   quote_count(all->count, "layer").text);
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
    .description = "Prints the summary of any source, as `chomp solve` does, and the total number "
                   "of P-positions.",
    .example = "chomp positions -n 10 | chomp layers -",
    .options = options,
    .needs = NEEDS_LAYERS,
    .analyse = analyse,
};
