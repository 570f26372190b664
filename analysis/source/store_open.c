/* Fills a store from a file, whose kind is told by its content and never by its name. A
 * certificate and a table begin with fixed bytes. Anything else is text: lists in brackets, a
 * summary or CSV positions, as text_file.c decides. Positions in text are copied to a temporary
 * table, so the rest of the program reads one format only. */
#include "analysis/source/spool.h"
#include "analysis/source/store.h"
#include "analysis/source/text/csv_positions.h"
#include "analysis/source/text/csv_summary.h"
#include "analysis/source/text/lists.h"
#include "analysis/source/text/text_file.h"

#include <stdlib.h>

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

static bool read_text(source_store *store, input *in, const sieve_options *wanted, error *err)
{
    text_kind kind;
    record_reader *reader = text_file_open(in, wanted->rows, &kind, err);
    if (!reader) return false;
    store->kind = kind == TEXT_SUMMARY ? SOURCE_SUMMARY : SOURCE_CSV;
    last_row last = {0};
    bool ok;
    if (kind == TEXT_RECORDS)
        ok = text_file_refuse_records(reader, err);
    else if (kind == TEXT_LISTS)
        ok = names_rows_in_order(reader, err) &&
             lists_read(&reader->lines, wanted->rows, wanted->n, &store->stored, err);
    else if (kind == TEXT_SUMMARY)
        ok = csv_read_summary(reader, wanted->n, &store->layers, &last, err);
    else
        ok = csv_read_positions(reader, wanted->n, &store->stored, &last, err);
    records_close(reader);
    return ok && last_row_check(&last, store, wanted->threads, err);
}

static bool read_input(source_store *store, input *in, const sieve_options *wanted, error *err)
{
    sieve_options keep = *wanted;
    /* Without -n, every layer of the file is kept. */
    if (keep.n == 0) keep.n = MAX_LENGTH;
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
    } else {
        store->rows = store->stored.file.rows;
        store->n = MIN(keep.n, store->stored.n);
    }
    return wanted->rows == 0 || wanted->rows == store->rows ||
           FAIL(err, "%s has %u rows, but -k asks for %u", store->name, store->rows, wanted->rows);
}

source_store *store_of_input(input *in, const sieve_options *wanted, error *err)
{
    source_store *store = memory_array(1, sizeof *store, err);
    if (!store || read_input(store, in, wanted, err)) return store;
    store_free(store);
    return NULL;
}

void store_free(source_store *store)
{
    if (!store) return;
    summary_clear(&store->layers);
    certificate_clear(&store->certified);
    table_close(&store->stored);
    free(store);
}
