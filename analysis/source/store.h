/* What a source holds, and its views share: positions, a summary, or only the means to solve. */
#ifndef ANALYSIS_SOURCE_STORE_H
#define ANALYSIS_SOURCE_STORE_H

#include "analysis/source/certificate.h"
#include "analysis/source/input.h"
#include "analysis/source/record_table.h"
#include "common/range.h"
#include "common/system/progress.h"
#include "common/text/text.h"
#include "solver/columns/proof.h"
#include "solver/sieve/resumable.h"
#include "solver/table/reader.h"

enum { DEFAULT_ROWS = 4 };

typedef enum {
    SOURCE_SOLVER,
    SOURCE_TABLE,
    SOURCE_CSV, /* or lists of positions, which may be any subset */
    SOURCE_SUMMARY,
    /* The rest have no layers. */
    SOURCE_CERTIFICATE,
    SOURCE_RECORDS,
    SOURCE_COLUMNS, /* that were proved earlier */
} source_kind;

/* What to make of a table in text that holds neither positions nor a summary. Left zero, it is
 * refused. */
typedef struct {
    source_kind kind; /* SOURCE_RECORDS or SOURCE_COLUMNS */
    bool is_forced;   /* the file is read so, whatever it seems to hold */
} table_reading;

typedef struct {
    const char *path;          /* a file, "-" for standard input, or NULL to solve */
    sieve_options solve;       /* with a file, n = 0 keeps every layer and rows = 0 accepts any */
    const console *terminal;   /* for progress, or NULL */
    bool takes_perturbed;      /* without this, the file of a perturbed game is refused */
    bool takes_certificate;    /* and without this, a certificate */
    const char *column_kernel; /* NULL for the fastest */
    table_reading other_tables;
    struct keeper *keeper; /* holds results for later requests (kept.h); or NULL */
} source_options;

/* What the rehearsals on a store have asked for. */
typedef struct {
    uint32_t summaries, scans;
    uint32_t longest_scan;
    double producing, consuming; /* the core seconds of all those scans */
} source_demand;

typedef struct {
    source_kind kind;
    const char *name;
    uint32_t rows, n;
    table stored; /* the positions of a table or a CSV file, or those kept from a solve */
    summary layers;
    certificate certified;
    record_table *records;
    error not_positions; /* why the records cannot serve for positions */
    column_proof columns;
    uint32_t summarised_to;
    uint32_t whole_to;       /* how far a CSV file's layers are known to be whole */
    uint64_t unchecked_line; /* a last line that may be cut off, and is too costly to check; or 0 */
    source_demand demand;
    uint32_t not_kept_from; /* the least n whose positions a keeper had no room for; or 0 */
    bool used_threads;
} source_store;

static inline bool store_has_layers(const source_store *store)
{
    return store->kind < SOURCE_CERTIFICATE;
}

/* What a file is, is decided by its content. The result is for store_free. */
source_store *store_of_input(input *in, const source_options *options, error *err);
source_store *store_of_solver(const sieve_options *options, error *err);
void store_free(source_store *store);

/* What the sieve is asked for, to solve the store's game up to n. */
sieve_options store_board(const source_store *store, const source_options *how, uint32_t n);

/* Refuses what store_scan would refuse at once: a pass that cannot fit in memory. */
bool store_check(const source_store *store, const source_options *how, uint32_t n,
                 const consumer *to, error *err);

/* The core seconds (progress.h) of producing the layers 1 .. n. */
double store_pass_seconds(const source_store *store, const source_options *how, uint32_t n);

/* Gives the layers 1 .. n to a consumer: the stored ones if they go that far, and otherwise from
 * the solver. */
bool store_scan(source_store *store, const source_options *how, uint32_t n, const consumer *to,
                error *err);

/* Whether the summary up to n takes no pass: it has been made, or the table keeps it. */
bool store_has_summary(const source_store *store, uint32_t n);

/* Makes the summary up to n. `also`, which may be NULL, ends each layer just after it has
 * been added to `layers`. */
bool store_summarise(source_store *store, const source_options *how, uint32_t n,
                     const consumer *also, error *err);

/* Refuses what store_summarise would, for want of memory, and does no work. */
bool store_check_summarise(const source_store *store, const source_options *how, uint32_t n,
                           const consumer *also, error *err);

/* For a store of the solver that no other request shares. The summary goes to the visitor, or if
 * that is NULL, to `layers`. */
bool store_solve(source_store *store, const source_options *how, const resumable_options *keeping,
                 const summary_visitor *visitor, error *err);

/* If the rehearsals would solve one board twice, solves it now and keeps its positions in a
 * temporary table. Where there is no room for that, each simply solves for itself. */
void store_meet_demand(source_store *store, const source_options *how);

/* The core seconds of all that the rehearsals have asked for, until that demand is met. */
double store_demand_seconds(const source_store *store, const source_options *how);

#endif
