/* `chomp solve`: prints each layer's summary as soon as the layer is complete, and with -o keeps
 * the positions in a table. */
#include "cli/command.h"
#include "solver/table/writer.h"

#include <signal.h>

/* `also` may be NULL. */
static bool stream_summary(source *data, const consumer *also, error *err)
{
    summary_printer printer;
    summary_visitor visitor = summary_printer_init(&printer, data->rows, true);
    const consumer summaries = consumer_of_summaries(&visitor);
    consumer_pair pair = {also, &summaries};
    const consumer to = also ? consumer_of_both(&pair) : summaries;
    return source_scan(data, data->n, &to, err);
}

static bool solve_into_table(const request *r, source *data, bool streams, error *err)
{
    const char *extension = strrchr(r->output, '.');
    if (strcmp(r->output, "-") == 0 || (extension && strcmp(extension, ".csv") == 0))
        return FAIL(err, "-o writes a binary table, such as FILE.chomp; for the summary, redirect "
                         "with > FILE.csv");
    const table_mode mode = r->resume ? TABLE_RESUME : r->force ? TABLE_REPLACE : TABLE_CREATE;
    table_writer writer;
    if (!table_writer_open(&writer, r->output, data->rows, data->n, mode, err)) return false;
    if (r->resume) fprintf(stderr, "chomp: keeping %u layers of %s\n", writer.kept, r->output);
    /* A closed pipe must not end the run without a word, when that leaves a table unfinished. */
    signal(SIGPIPE, SIG_IGN);
    const consumer to = table_writer_consumer(&writer);
    const bool ok =
        streams ? stream_summary(data, &to, err) : source_scan_and_summarise(data, &to, err);
    return table_writer_close(&writer, ok, err) ||
           FAIL_IN(err, "the table did not reach n = %u (--resume continues it)", data->n);
}

static bool check_request(const request *r, error *err)
{
    if (r->operand_count > 0 || !r->seen[OPTION_N])
        return FAIL(err, "solve takes its size as -n N, and reads no file");
    if (r->resume && r->force) return FAIL(err, "choose one of --resume and --force");
    return r->output || !(r->resume || r->force) || FAIL(err, "--resume and --force need -o TABLE");
}

exit_status run_solve(const command *self, request *r, error *err)
{
    (void)self;
    const bool streams = !r->seen[OPTION_FORMAT] || r->format == FORMAT_CSV;
    if (streams) request_make_way_for_rows(r);
    source data;
    if (!check_request(r, err) || !request_open_source(r, 0, &data, err)) return EXIT_TROUBLE;
    bool ok = r->output ? solve_into_table(r, &data, streams, err)
                        : !streams || stream_summary(&data, NULL, err);
    r->output = NULL;
    if (ok && !streams) ok = request_report(r, analyse_layers, &data, err) == EXIT_OK;
    source_close(&data);
    return status_of(ok);
}
