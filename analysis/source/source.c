/* A source is a handle on a store (store.h), with its own n and options. Several handles, called
 * views, can share one store, so that a batch of recipes reads a file or solves a board once.
 *
 * A source may also be *rehearsing*. A request for data then does no work: it checks that the
 * work would fit, notes in the store what was asked for, and fails with ERROR_REHEARSED. The
 * command stops there as it would at any error, so it needs no code of its own for rehearsals. */
#include "analysis/source/source.h"

#include "analysis/source/kept.h"
#include "analysis/source/whole.h"
#include "solver/bits/vector_kind.h"

#include <string.h>

/* The source takes over the store, which is NULL if opening it failed. */
static bool adopt(source *s, const source_options *options, source_store *store)
{
    *s = (source){.store = store, .options = *options};
    if (!store) return false;
    if (store->kind != SOURCE_SOLVER) s->options.solve.kernel = NULL;
    s->name = store->name;
    s->rows = store->rows;
    s->n = store->n;
    return true;
}

bool source_open_input(source *s, const source_options *options, input *in, error *err)
{
    source_store *store = store_of_input(in, options, err);
    input_close(in);
    if (store && store->kind == SOURCE_CERTIFICATE && !options->takes_certificate) {
        (void)FAIL(err, "%s is a certificate: only `chomp verify` reads it", store->name);
        store_free(store);
        store = NULL;
    }
    if (store && store->layers.seed && !options->takes_perturbed) {
        (void)FAIL(err,
                   "%s is of a perturbed game (seed %u), and not of Chomp: only "
                   "`chomp replicas --perturbed FILE` reads it",
                   store->name, store->layers.seed);
        store_free(store);
        store = NULL;
    }
    return adopt(s, options, store);
}

bool source_open(source *s, const source_options *options, error *err)
{
    *s = (source){0};
    if (options->path) {
        input in;
        return input_open(&in, options->path, err) && source_open_input(s, options, &in, err);
    }
    sieve_options solve = options->solve;
    if (solve.n == 0) return FAIL(err, "give a file to read, or -n N to solve on the spot");
    if (solve.rows == 0) solve.rows = DEFAULT_ROWS;
    return adopt(s, options, store_of_solver(&solve, err));
}

bool source_open_solver(source *s, const source *like, uint32_t rows, uint32_t n, error *err)
{
    const source_options options = {
        .solve = {.rows = rows, .n = n, .threads = like->options.solve.threads},
        .terminal = like->options.terminal};
    like->store->used_threads = true;
    return source_open(s, &options, err);
}

bool source_open_perturbed(source *s, const source *like, uint32_t seed, error *err)
{
    source_options options = {.solve = like->options.solve, .terminal = like->options.terminal};
    options.solve.rows = like->rows;
    options.solve.n = like->n;
    options.solve.seed = seed;
    like->store->used_threads = true;
    return source_open(s, &options, err);
}

uint32_t source_seed(const source *s)
{
    return s->store->kind == SOURCE_SOLVER ? s->options.solve.seed : s->store->layers.seed;
}

void source_close(source *s)
{
    if (!s->is_view) store_free(s->store);
    *s = (source){0};
}

source source_view(const source *s, uint32_t n)
{
    return (source){.store = s->store,
                    .options = s->options,
                    .name = s->name,
                    .rows = s->rows,
                    .n = s->store->kind == SOURCE_SOLVER ? n : MIN(n, s->n),
                    .is_view = true};
}

/* The solver serves any n. A file is read only as far as its n, so that must be the same. */
bool source_can_serve(const source *open, const source_options *wanted)
{
    if (!open || !open->store || open->store->kind == SOURCE_CERTIFICATE) return false;
    const uint32_t rows = wanted->solve.rows;
    if (!wanted->path)
        return open->store->kind == SOURCE_SOLVER && open->rows == (rows ? rows : DEFAULT_ROWS);
    const table_reading had = open->options.other_tables, asked = wanted->other_tables;
    const bool reads_alike = store_has_layers(open->store)
                                 ? !asked.is_forced
                                 : had.kind == asked.kind && (asked.is_forced || !had.is_forced);
    return reads_alike && open->options.path && strcmp(open->options.path, wanted->path) == 0 &&
           open->options.solve.n == wanted->solve.n && (rows == 0 || rows == open->rows);
}

bool source_require_layers(const source *s, error *err)
{
    if (s->store->kind == SOURCE_COLUMNS)
        return FAIL(err, "%s is a table of columns, and this needs positions", s->name);
    if (s->store->kind == SOURCE_RECORDS) *err = s->store->not_positions;
    return s->store->kind != SOURCE_RECORDS;
}

/* A view of a summary passes, because its positions are solved on the spot when they are asked
 * for. */
bool source_require_positions(const source *s, error *err)
{
    if (!source_require_layers(s, err)) return false;
    if (s->store->kind != SOURCE_SUMMARY || s->is_view) return true;
    return FAIL(err,
                "%s is a summary, and this needs positions: give a table, a positions CSV, or -n N "
                "with no file",
                s->name);
}

bool source_require_rows(const source *s, uint32_t least, uint32_t most, error *err)
{
    if (s->rows >= least && s->rows <= most) return true;
    if (s->store->kind == SOURCE_RECORDS) return source_require_layers(s, err);
    return FAIL(err, "this analysis makes sense for %u rows %s, and the data have %u", least,
                least == most ? "only" : "or more", s->rows);
}

bool source_require_whole(source *s, error *err)
{
    return s->rehearses || store_require_whole(s->store, &s->options, err);
}

/* Lets a keeper solve the layers that a pass up to n is about to read. */
static bool prepare_pass(const source *s, uint32_t n, error *err)
{
    return !s->options.keeper || keep_positions(s->store, &s->options, n, err);
}

static bool end_rehearsal(error *err)
{
    error_set(err, ERROR_REHEARSED, "a rehearsal has no data");
    return false;
}

bool source_check_scan(const source *s, uint32_t n, const consumer *to, bool summarises, error *err)
{
    return summarises ? store_check_summarise(s->store, &s->options, n, to, err)
                      : store_check(s->store, &s->options, n, to, err);
}

/* Notes a pass over the positions up to n. False if it is not to be made. */
static bool begin_scan(source *s, uint32_t n, const consumer *to, error *err)
{
    source_store *store = s->store;
    if (!source_require_positions(s, err)) return false;
    s->solved = store->kind == SOURCE_SUMMARY;
    if (!s->rehearses) return prepare_pass(s, n, err);
    if (!store_check(store, &s->options, n, to, err)) return false;
    store->demand.scans++;
    store->demand.producing += store_pass_seconds(store, &s->options, n);
    store->demand.consuming += to->seconds;
    store->demand.longest_scan = MAX(store->demand.longest_scan, n);
    return end_rehearsal(err);
}

bool source_scan_subset(source *s, uint32_t n, const consumer *to, error *err)
{
    n = MIN(n, s->n);
    return begin_scan(s, n, to, err) && store_scan(s->store, &s->options, n, to, err);
}

bool source_scan(source *s, uint32_t n, const consumer *to, error *err)
{
    return source_require_whole(s, err) && source_scan_subset(s, n, to, err);
}

bool source_scan_and_summarise(source *s, uint32_t n, const consumer *to, error *err)
{
    return source_require_whole(s, err) && begin_scan(s, n, to, err) &&
           store_summarise(s->store, &s->options, n, to, err);
}

bool source_summarise_to(source *s, uint32_t n, error *err)
{
    if (!source_require_layers(s, err)) return false;
    if (!s->rehearses)
        return (n <= s->store->summarised_to || prepare_pass(s, n, err)) &&
               source_require_whole(s, err) && store_summarise(s->store, &s->options, n, NULL, err);
    if (s->store->kind == SOURCE_SOLVER &&
        !store_check_summarise(s->store, &s->options, n, NULL, err))
        return false;
    s->store->demand.summaries++;
    return end_rehearsal(err);
}

const summary *source_summary(source *s, error *err)
{
    if (!source_summarise_to(s, s->n, err)) return NULL;
    /* The store may hold more layers than this view shows, and a file may lack some. So the view
     * shares the store's array and shortens the count until the last a is within n. */
    s->layers = s->store->layers;
    s->layers.count = MIN(s->layers.count, s->n);
    while (s->layers.count > 0 && s->layers.layers[s->layers.count - 1].a > s->n)
        s->layers.count--;
    if (s->layers.count > 0) return &s->layers;
    (void)FAIL_SHORT(err, "%s has no layer with a <= %u", s->name, s->n);
    return NULL;
}

bool source_clip(const source *s, range *layers, error *err)
{
    if (!source_require_layers(s, err)) return false;
    if (layers->first > s->n || layers->last == 0)
        return FAIL_SHORT(err, "the range %u:%u holds no layer: the data run from a = 1 to %u",
                          layers->first, layers->last, s->n);
    *layers = (range){MAX(layers->first, 1), MIN(layers->last, s->n)};
    return true;
}

short_text source_caveat(const source *s)
{
    const source_store *store = s->store;
    if (store->kind == SOURCE_SUMMARY && store->layers.count < store->n)
        return text_format(
            "this describes the layers in the file, which lacks %zu of those up to a = %u",
            store->n - store->layers.count, store->n);
    if (store->kind != SOURCE_CSV || store->whole_to >= s->n) return (short_text){""};
    if (store->whole_to == 0)
        return text_format("this describes the positions in the file, which may be a subset");
    return text_format(
        "layers above a = %u were not compared with a fresh solve, and may not be whole",
        store->whole_to);
}

bool source_scan_records(const source *s, uint32_t last, record_visitor *visit, void *context,
                         error *err)
{
    if (s->rehearses) return end_rehearsal(err);
    return record_table_scan(s->store->records, last, visit, context, err);
}

const column_proof *source_saved_columns(const source *s)
{
    return s->store->kind == SOURCE_COLUMNS ? &s->store->columns : NULL;
}

static bool copy_saved_columns(const source *s, uint32_t max_c, uint32_t max_d, column_proof *proof,
                               error *err)
{
    const column_proof *saved = &s->store->columns;
    if (max_c > saved->max_c)
        return FAIL(err, "%s has the columns up to c = %u only", s->name, saved->max_c);
    if (s->rehearses) return end_rehearsal(err);
    *proof = (column_proof){saved->rows, max_c, MIN(MIN(max_c, max_d), saved->max_d)};
    proof->columns = memory_array(saved->count, sizeof *proof->columns, err);
    for (size_t i = 0; proof->columns && i < saved->count; i++) {
        const uint32_t *lower = saved->columns[i].lower.length;
        if (lower[0] <= max_c && lower[1] <= max_d)
            proof->columns[proof->count++] = saved->columns[i];
    }
    return proof->columns != NULL;
}

bool source_prove(const source *s, uint32_t max_c, uint32_t max_d, column_proof *proof, error *err)
{
    const march_options how = {s->options.solve.threads, s->options.column_kernel,
                               s->options.terminal};
    *proof = (column_proof){0};
    if (source_saved_columns(s)) return copy_saved_columns(s, max_c, max_d, proof, err);
    const proof_extent extent = {s->rows, max_c, max_d};
    if (s->rehearses) return proof_check(extent, &how, err) && end_rehearsal(err);
    s->store->used_threads = true;
    if (s->options.keeper) return keep_proof(s->options.keeper, proof, extent, &how, err);
    return proof_init(proof, extent, &how, err);
}

bool source_grundy(const source *s, range layers, grundy_values *values, error *err)
{
    /* A kernel that only the sieve has leaves the choice open here. */
    const char *kernel_name = s->options.solve.kernel;
    vector_kind vectors;
    error unknown;
    if (!vector_kind_named(kernel_name, &vectors, &unknown)) kernel_name = NULL;
    const grundy_options how = {position_of_board(s->rows, layers.last), s->options.solve.threads,
                                kernel_name, s->options.terminal};
    *values = (grundy_values){0};
    if (s->rehearses) return grundy_values_check(&how, layers.first, err);
    s->store->used_threads = true;
    if (s->options.keeper)
        return keep_grundy_values(s->options.keeper, values, &how, layers.first, err);
    return grundy_values_init(values, &how, layers.first, err);
}

bool source_partitions(const source *s, partition_options wanted, partition_results *results,
                       error *err)
{
    wanted.threads = s->options.solve.threads;
    wanted.terminal = s->options.terminal;
    if (s->rehearses) return partitions_check(&wanted, err) && end_rehearsal(err);
    s->store->used_threads = true;
    return partitions_solve(results, &wanted, err);
}
