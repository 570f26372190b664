/* The steps that most commands share: open the source, analyse, print. */
#include "cli/command.h"

#include <sys/stat.h>
#include <unistd.h>

exit_status status_of(bool ok)
{
    return ok ? EXIT_OK : EXIT_TROUBLE;
}

bool request_open_source(request *r, size_t index, source *data, error *err)
{
    if (r->operand_count > index + 1)
        return FAIL(err, "unexpected argument '%s'; give one source, and quote an expression",
                    r->operands[index + 1]);
    r->source.path = r->operand_count > index ? r->operands[index] : NULL;
    return source_open(data, &r->source, err);
}

void request_make_way_for_rows(request *r)
{
    if (isatty(STDOUT_FILENO)) r->source.terminal = NULL;
}

static bool is_table(const char *path)
{
    input in;
    error unreadable;
    if (!input_open(&in, path, &unreadable)) return false;
    const bool found = table_is_meant(in.bytes, in.size);
    input_close(&in);
    return found;
}

bool request_open_output(const request *r, output *out, error *err)
{
    struct stat from, to;
    if (r->output && strcmp(r->output, "-") != 0 && stat(r->output, &to) == 0 &&
        S_ISREG(to.st_mode)) {
        if (r->source.path && stat(r->source.path, &from) == 0 && from.st_dev == to.st_dev &&
            from.st_ino == to.st_ino)
            return FAIL(err, "%s is the input; choose another name for the output", r->output);
        if (is_table(r->output))
            return FAIL(err, "%s is a table; choose another name for the output", r->output);
    }
    return output_open(out, r->output, err);
}

/* Without --format, the output's name decides. */
static report_format format_of(const request *r)
{
    static const char *const extensions[] = {[FORMAT_TEXT] = ".txt",
                                             [FORMAT_CSV] = ".csv",
                                             [FORMAT_JSON] = ".json",
                                             [FORMAT_LATEX] = ".tex"};
    const char *extension = r->output && !r->seen[OPTION_FORMAT] && !r->seen[OPTION_EXPORT]
                                ? strrchr(r->output, '.')
                                : NULL;
    for (report_format format = 0; extension && format < COUNT_OF(extensions); format++)
        if (strcmp(extension, extensions[format]) == 0) return format;
    return (report_format)r->format;
}

exit_status request_finish(const request *r, report *result, bool ok, output *out, error *err)
{
    ok = ok && report_render(result, format_of(r), r->part, out->file, err);
    const bool refuted = result->refuted;
    report_clear(result);
    if (!output_close(out, ok, err)) return EXIT_TROUBLE;
    return refuted ? EXIT_REFUTED : EXIT_OK;
}

exit_status request_report(const request *r, analysis *analyse, source *data, error *err)
{
    output out;
    if (!request_open_output(r, &out, err)) return EXIT_TROUBLE;
    report result = {0};
    const bool ok = analyse(data, &r->given, &result, err);
    return request_finish(r, &result, ok, &out, err);
}

void request_close_source(source *data, bool ok)
{
    const short_text caveat = source_caveat(data);
    if (ok && data->n < data->options.solve.n)
        fprintf(stderr, "chomp: note: %s ends at a = %u\n", data->name, data->n);
    if (ok && *caveat.text) fprintf(stderr, "chomp: note: %s\n", caveat.text);
    source_close(data);
}

static exit_status run_on_source(const command *self, request *r, size_t index, error *err)
{
    source data;
    if (!request_open_source(r, index, &data, err)) return EXIT_TROUBLE;
    const exit_status status = request_report(r, self->analyse, &data, err);
    request_close_source(&data, status != EXIT_TROUBLE);
    return status;
}

exit_status run_analysis(const command *self, request *r, error *err)
{
    return run_on_source(self, r, 0, err);
}

exit_status run_expression(const command *self, request *r, error *err)
{
    if (r->given.file) return run_analysis(self, r, err);
    if (r->operand_count == 0)
        return status_of(FAIL(err, "%s needs an expression, as in: %s", self->name, self->example));
    r->given.of = r->operands[0];
    return run_on_source(self, r, 1, err);
}

exit_status run_identify(const command *self, request *r, error *err)
{
    if (r->given.limit) return run_analysis(self, r, err);
    if (r->operand_count != 1 || r->seen[OPTION_N] || r->seen[OPTION_RANGE])
        return status_of(FAIL(err, "identify takes one decimal, or --limit NAME and a source"));
    r->given.of = r->operands[0];
    return request_report(r, self->analyse, NULL, err);
}

exit_status run_verify(const command *self, request *r, error *err)
{
    const exit_status status = run_analysis(self, r, err);
    return status == EXIT_TROUBLE && err->kind == ERROR_DAMAGED ? EXIT_DAMAGED : status;
}

exit_status run_openings(const command *self, request *r, error *err)
{
    sieve_options *board = &r->source.solve;
    const uint32_t rows = OR_DEFAULT(board->rows, DEFAULT_ROWS), columns = board->n;
    if (r->operand_count > 0 || columns == 0) return run_analysis(self, r, err);
    if (MIN(rows, columns) > MAX_ROWS)
        return status_of(FAIL(err, "the shorter side of the board may be at most %d", MAX_ROWS));
    r->given.transposed = columns < rows;
    board->rows = MIN(rows, columns);
    board->n = MAX(rows, columns);
    return run_analysis(self, r, err);
}
