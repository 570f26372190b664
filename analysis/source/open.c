/* Opening a source: what a file is, is decided by its content. */
#include "analysis/source/source.h"

#include "analysis/source/spool.h"
#include "analysis/source/text/csv_positions.h"
#include "analysis/source/text/csv_summary.h"

static bool open_solver(source *s, error *err)
{
    sieve_options *solve = &s->options.solve;
    if (solve->n == 0) return FAIL(err, "give a file to read, or -n N to solve on the spot");
    if (solve->rows == 0) solve->rows = DEFAULT_ROWS;
    s->kind = SOURCE_SOLVER;
    s->name = "the solver";
    s->rows = solve->rows;
    s->n = solve->n;
    return sieve_check(solve, err);
}

static bool read_csv(source *s, input *in, uint32_t n, error *err)
{
    record_reader *reader = records_open(in, csv_name_is_known, err);
    if (!reader) return false;
    s->kind = csv_is_summary(reader) ? SOURCE_SUMMARY : SOURCE_CSV;
    const bool ok = s->kind == SOURCE_SUMMARY ? csv_read_summary(reader, n, &s->layers, err)
                                              : csv_read_positions(reader, n, &s->stored, err);
    records_close(reader);
    return ok;
}

static bool read_input(source *s, input *in, error *err)
{
    const sieve_options *wanted = &s->options.solve;
    const uint32_t n = OR_DEFAULT(wanted->n, MAX_LENGTH);
    s->name = in->name;
    s->kind = SOURCE_TABLE;
    if (!(table_is_meant(in->bytes, in->size) ? table_of_input(&s->stored, in, err)
                                              : read_csv(s, in, n, err)))
        return false;
    const bool is_summary = s->kind == SOURCE_SUMMARY;
    s->rows = is_summary ? s->layers.rows : s->stored.file.rows;
    s->n = is_summary ? s->layers.layers[s->layers.count - 1].a : MIN(n, s->stored.n);
    return !wanted->rows || wanted->rows == s->rows ||
           FAIL(err, "%s has %u rows, but -k asks for %u", s->name, s->rows, wanted->rows);
}

bool source_open_input(source *s, const source_options *options, input *in, error *err)
{
    *s = (source){.options = *options};
    const bool ok = read_input(s, in, err);
    input_close(in);
    if (!ok) source_close(s);
    return ok;
}

bool source_open(source *s, const source_options *options, error *err)
{
    *s = (source){.options = *options};
    input in;
    if (!options->path) return open_solver(s, err);
    return input_open(&in, options->path, err) && source_open_input(s, options, &in, err);
}

bool source_open_solver(source *s, const source *like, uint32_t rows, uint32_t n, error *err)
{
    const source_options options = {
        .solve = {.rows = rows, .n = n, .threads = like->options.solve.threads},
        .terminal = like->options.terminal};
    return source_open(s, &options, err);
}

void source_close(source *s)
{
    summary_clear(&s->layers);
    table_close(&s->stored);
}
