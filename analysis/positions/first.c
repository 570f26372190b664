/* The paper's Table 1: the first ten P-positions. */
#include "analysis/analyses.h"

enum { SHOWN = 10 };

static bool add_layer(void *context, uint32_t a, const chunk *layer, error *err)
{
    (void)a, (void)err;
    report_table *t = context;
    for (size_t i = 0; i < layer->count && report_rows(t) < SHOWN; i++)
        for (uint32_t r = 0; r < layer->rows; r++)
            CELLS(t, NUM(layer->length[r][i]));
    return true;
}

bool analyse_first_positions(source *data, const parameters *given, report *out, error *err)
{
    (void)given;
    report_table *t = report_add_table(out, "positions", "The first P-positions");
    for (uint32_t r = 0; r < data->rows; r++)
        COLUMNS(t, INTEGER(row_name_of(r, data->rows).text));
    layer_visitor visitor = {add_layer, t};
    const consumer to = consumer_of_whole_layers(&visitor);
    return source_scan(data, SHOWN, &to, err);
}
