/* `chomp positions`. */
#include "analysis/export.h"
#include "cli/command.h"

exit_status run_positions(const command *self, request *r, error *err)
{
    (void)self;
    if (!r->output) request_make_way_for_rows(r);
    source data;
    if (!request_open_source(r, 0, &data, err)) return EXIT_TROUBLE;
    output out;
    const bool ok = request_open_output(r, &out, err) &&
                    output_close(&out, export_positions(&data, &out, err), err);
    source_close(&data);
    return status_of(ok);
}
