/* A source yields layers in order, whether it is the running solver or a file.
 *
 * Several requests may share one source, each through a *view* that stops at its own n. To plan
 * that, each is first *rehearsed*: it runs on a view that notes what it is asked for, and fails
 * with ERROR_REHEARSED. So whatever is wrong with a request is found before any work is done. */
#ifndef ANALYSIS_SOURCE_SOURCE_H
#define ANALYSIS_SOURCE_SOURCE_H

#include "analysis/source/store.h"
#include "solver/columns/proof.h"
#include "solver/grundy/values.h"
#include "solver/partitions/partitions.h"

typedef struct {
    source_store *store;
    source_options options;
    const char *name;
    uint32_t rows;
    uint32_t n;     /* the last layer */
    summary layers; /* a prefix of the store's, once it has been asked for */
    bool is_view, rehearses;
    bool solved; /* its positions were solved on the spot, since the store has only a summary */
} source;

/* On failure there is nothing to close. */
bool source_open(source *s, const source_options *options, error *err);

/* The same for an open input, which this closes. */
bool source_open_input(source *s, const source_options *options, input *in, error *err);

/* The solver as a source for another board, with the threads and terminal of `like`. */
bool source_open_solver(source *s, const source *like, uint32_t rows, uint32_t n, error *err);

/* The solver as a source for a perturbed game, on the board of `like` and with its settings. */
bool source_open_perturbed(source *s, const source *like, uint32_t seed, error *err);

/* The seed of a perturbed game, or 0 for Chomp itself. */
uint32_t source_seed(const source *s);

/* Also takes a view, and a zeroed source. */
void source_close(source *s);

/* The layers up to n, which only for the solver may be more than `s` has. A view of a summary
 * solves for the positions that it is asked for. */
source source_view(const source *s, uint32_t n);

/* Whether a view of `open`, which may be NULL or closed, can stand for the source that is wanted.
 */
bool source_can_serve(const source *open, const source_options *wanted);

/* Fails for a table of anything but positions or their summary, and says what it holds. */
bool source_require_layers(const source *s, error *err);
bool source_require_positions(const source *s, error *err);

/* For a source whose store has records; see record_table_scan. */
bool source_scan_records(const source *s, uint32_t last, record_visitor *visit, void *context,
                         error *err);

/* NULL unless the source is a table of columns that were proved earlier. */
const column_proof *source_saved_columns(const source *s);

/* The columns of its number of rows: the saved ones if it has any, and otherwise proved afresh.
 * Clear the proof even after a failure. */
bool source_prove(const source *s, uint32_t max_c, uint32_t max_d, column_proof *proof, error *err);

/* The Grundy values of those layers, which likewise are found afresh. */
bool source_grundy(const source *s, range layers, grundy_values *values, error *err);

/* The positions of at most so many squares, with the source's threads and terminal. Clear the
 * results even after a failure. */
bool source_partitions(const source *s, partition_options wanted, partition_results *results,
                       error *err);

/* For analyses that have no meaning on other boards. */
bool source_require_rows(const source *s, uint32_t least, uint32_t most, error *err);

/* A CSV file may be cut short or filtered, which would skew a median without any sign. This
 * compares its layers' counts with a fresh solve, as far as that is cheap. */
bool source_require_whole(source *s, error *err);

/* Gives the layers 1 .. min(n, s->n) to a consumer. May be called again. */
bool source_scan(source *s, uint32_t n, const consumer *to, error *err);

/* The same for a consumer that does not need whole layers, and so can take a filtered file. */
bool source_scan_subset(source *s, uint32_t n, const consumer *to, error *err);

/* The same, and makes the summary up to n in the same pass. */
bool source_scan_and_summarise(source *s, uint32_t n, const consumer *to, error *err);

/* Refuses a pass that would not fit in memory, as those would, but makes none. */
bool source_check_scan(const source *s, uint32_t n, const consumer *to, bool summarises,
                       error *err);

/* Computed once, and owned by the source. */
const summary *source_summary(source *s, error *err);

/* Makes the store's summary at least as far as layer n, and solves no further. */
bool source_summarise_to(source *s, uint32_t n, error *err);

/* Cuts a range of layers off at the last; fails if that leaves nothing. */
bool source_clip(const source *s, range *layers, error *err);

/* What a user should know about the results so far; empty if nothing. */
short_text source_caveat(const source *s);

#endif
