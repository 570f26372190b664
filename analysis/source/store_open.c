/* Fills a store from a file, whose kind is told by its content and never by its name. A
 * certificate and a table begin with fixed bytes. Anything else is text: lists in brackets, a
 * summary, CSV positions or any other table, as text_file.c decides. Positions in text are copied
 * to a temporary table, so the rest of the program reads one format only. */
#include "analysis/source/spool.h"
#include "analysis/source/store.h"
#include "analysis/source/text/csv_columns.h"
#include "analysis/source/text/csv_positions.h"
#include "analysis/source/text/csv_summary.h"
#include "analysis/source/text/lists.h"
#include "analysis/source/text/text_file.h"

#include <stdlib.h>
#include <string.h>

source_store *store_of_solver(const sieve_options *options, error *err)
{
    /* A board that is too large is left for the first pass to refuse. Only that knows all that will
     * be held, and so the largest n that fits. */
    if (!sieve_check(options, err) && err->kind != ERROR_TOO_LARGE) return NULL;
    source_store *store = memory_array(1, sizeof *store, err);
    if (store) *store = (source_store){SOURCE_SOLVER, "the solver", options->rows, options->n};
    return store;
}

/* Lists hold the rows in order, so a comment above them must not say otherwise. */
static bool names_rows_in_order(const record_reader *reader, error *err)
{
    for (uint32_t r = 0; r < reader->width; r++)
        if (csv_row_column(reader, "", r) != r)
            return FAIL(err,
                        "%s: a comment names '%s' as item %u, but a list must hold the row "
                        "lengths alone, from the top; save it as CSV",
                        reader->lines.in->name, reader->names[r], r + 1);
    return true;
}

static bool read_records(source_store *store, record_reader *reader, error *err)
{
    const bool may_be_b_file = reader->width == 2 && strchr(" \t", reader->separator);
    if (!reader->has_header && !reader->is_list && may_be_b_file)
        records_name_columns(reader, "n value");
    if (reader->is_list || !reader->has_header)
        return FAIL(err, "%s has no header, so its columns have no names; add a first line, as x,y",
                    store->name);
    (void)text_file_refuse_records(reader, &store->not_positions);
    store->records = record_table_read(reader, err);
    if (store->records) store->unchecked_line = store->records->cut_line;
    return store->records != NULL;
}

static bool read_other_table(source_store *store, record_reader *reader, table_reading how,
                             error *err)
{
    store->kind = how.kind;
    if (how.kind == SOURCE_RECORDS) return read_records(store, reader, err);
    if (how.kind == SOURCE_COLUMNS && csv_has_columns(reader)) {
        const bool ok = csv_read_columns(reader, &store->columns, err);
        store->rows = store->columns.rows;
        return ok;
    }
    if (!how.is_forced) return text_file_refuse_records(reader, err);
    return FAIL(err,
                "--over columns takes --max-c C and -k K, or a table that `chomp periods` has "
                "saved, and no other source such as %s",
                store->name);
}

static bool read_layers(source_store *store, record_reader *reader, text_kind kind,
                        const sieve_options *wanted, last_row *last, error *err)
{
    store->kind = kind == TEXT_SUMMARY ? SOURCE_SUMMARY : SOURCE_CSV;
    if (kind == TEXT_LISTS)
        return names_rows_in_order(reader, err) &&
               lists_read(&reader->lines, wanted->rows, wanted->n, &store->stored, err);
    if (kind == TEXT_SUMMARY) return csv_read_summary(reader, wanted->n, &store->layers, last, err);
    return csv_read_positions(reader, wanted->n, &store->stored, last, err);
}

static bool read_text(source_store *store, input *in, const source_options *options, error *err)
{
    const sieve_options *wanted = &options->solve;
    text_kind kind;
    record_reader *reader = text_file_open(in, wanted->rows, &kind, err);
    if (!reader) return false;
    last_row last = {0};
    const bool ok = kind == TEXT_RECORDS || options->other_tables.is_forced
                        ? read_other_table(store, reader, options->other_tables, err)
                        : read_layers(store, reader, kind, wanted, &last, err);
    records_close(reader);
    return ok && (!store_has_layers(store) || last_row_check(&last, store, wanted->threads, err));
}

static bool read_input(source_store *store, input *in, const source_options *options, error *err)
{
    source_options keep = *options;
    /* Without -n, every layer of the file is kept. */
    if (keep.solve.n == 0) keep.solve.n = MAX_LENGTH;
    *store = (source_store){SOURCE_TABLE, in->name};
    if (certificate_is_meant(in)) store->kind = SOURCE_CERTIFICATE;
    const bool ok = store->kind == SOURCE_CERTIFICATE ? certificate_read(&store->certified, in, err)
                    : table_is_meant(in->bytes, in->size) ? table_of_input(&store->stored, in, err)
                                                          : read_text(store, in, &keep, err);
    if (!ok) return false;
    if (store->kind == SOURCE_CERTIFICATE) {
        store->rows = store->certified.rows;
    } else if (store->kind == SOURCE_SUMMARY) {
        store->rows = store->layers.rows;
        store->n = store->summarised_to = store->layers.layers[store->layers.count - 1].a;
    } else if (store_has_layers(store)) {
        store->rows = store->stored.file.rows;
        store->n = MIN(keep.solve.n, store->stored.n);
    }
    const uint32_t rows = options->solve.rows;
    return rows == 0 || store->kind == SOURCE_RECORDS || rows == store->rows ||
           FAIL(err, "%s has %u rows, but -k asks for %u", store->name, store->rows, rows);
}

source_store *store_of_input(input *in, const source_options *options, error *err)
{
    source_store *store = memory_array(1, sizeof *store, err);
    if (!store || read_input(store, in, options, err)) return store;
    store_free(store);
    return NULL;
}

void store_free(source_store *store)
{
    if (!store) return;
    summary_clear(&store->layers);
    certificate_clear(&store->certified);
    table_close(&store->stored);
    record_table_free(store->records);
    proof_clear(&store->columns);
    free(store);
}
