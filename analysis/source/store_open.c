/* Filling a store. */
#include "analysis/source/spool.h"
#include "analysis/source/store.h"
#include "analysis/source/text/csv_positions.h"
#include "analysis/source/text/csv_summary.h"

#include <stdlib.h>

source_store *store_of_solver(const sieve_options *options, error *err)
{
    if (!sieve_check(options, err)) return NULL;
    source_store *store = memory_array(1, sizeof *store, err);
    if (store) *store = (source_store){SOURCE_SOLVER, "the solver", options->rows, options->n};
    return store;
}

static bool read_csv(source_store *store, input *in, uint32_t n, error *err)
{
    record_reader *reader = records_open(in, csv_name_is_known, err);
    if (!reader) return false;
    store->kind = csv_is_summary(reader) ? SOURCE_SUMMARY : SOURCE_CSV;
    const bool ok = store->kind == SOURCE_SUMMARY
                        ? csv_read_summary(reader, n, &store->layers, err)
                        : csv_read_positions(reader, n, &store->stored, err);
    records_close(reader);
    return ok;
}

static bool read_input(source_store *store, input *in, const sieve_options *wanted, error *err)
{
    const uint32_t n = wanted->n > 0 ? wanted->n : MAX_LENGTH;
    *store = (source_store){SOURCE_TABLE, in->name};
    const bool ok = table_is_meant(in->bytes, in->size) ? table_of_input(&store->stored, in, err)
                                                        : read_csv(store, in, n, err);
    if (!ok) return false;
    if (store->kind == SOURCE_SUMMARY) {
        store->rows = store->layers.rows;
        store->n = store->summarised_to = store->layers.layers[store->layers.count - 1].a;
    } else {
        store->rows = store->stored.file.rows;
        store->n = MIN(n, store->stored.n);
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
    table_close(&store->stored);
    free(store);
}
