/* `chomp solve`: prints each layer's summary as soon as the layer is complete. */
#include "cli/command.h"

typedef struct {
    source *data;
    output out;
} printer;

static bool print_layer(void *context, const layer_summary *layer, error *err)
{
    printer *p = context;
    summary_print_layer(p->out.file, p->data->rows, layer);
    return output_check(&p->out, err);
}

static bool stream_summary(source *data, error *err)
{
    printer p = {.data = data};
    summary_visitor visitor = {.rows = data->rows, .visit = print_layer, .context = &p};
    const consumer to = consumer_of_summaries(&visitor);
    if (!output_open(&p.out, NULL, err)) return false;
    summary_print_header(p.out.file, data->rows);
    return output_close(&p.out, source_scan(data, data->n, &to, err), err);
}

exit_status run_solve(const command *self, request *r, error *err)
{
    (void)self;
    if (r->operand_count > 0 || !r->seen[OPTION_N])
        return status_of(FAIL(err, "solve takes its size as -n N, and reads no file"));
    const bool streams = !r->seen[OPTION_FORMAT] || r->format == FORMAT_CSV;
    if (streams) request_make_way_for_rows(r);
    source data;
    if (!request_open_source(r, 0, &data, err)) return EXIT_TROUBLE;
    const exit_status status = streams ? status_of(stream_summary(&data, err))
                                       : request_report(r, analyse_layers, &data, err);
    source_close(&data);
    return status;
}
