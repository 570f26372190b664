/* `chomp plot`. */
#include "cli/command.h"
#include "plots/figure.h"

exit_status run_plot(const command *self, request *r, error *err)
{
    if (r->operand_count == 0 || !r->output)
        return status_of(
            FAIL(err, "plot needs a figure's name and -o FILE, as in: %s", self->example));
    const figure *f = figure_named(r->operands[0], err);
    picture_kind kind;
    source data;
    if (!f || !picture_kind_of(r->output, &kind, err) || !request_open_source(r, 1, &data, err))
        return EXIT_TROUBLE;
    report result = {0};
    const bool ok = f->analyse(&data, &r->given, &result, err) &&
                    figure_save(f, &result, data.rows, r->output, err);
    report_clear(&result);
    request_close_source(&data, ok);
    return status_of(ok);
}
