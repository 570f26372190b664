/* The summary: one line for each layer, with its count, exact medians and winning openings. */
#ifndef SOLVER_STREAM_SUMMARY_H
#define SOLVER_STREAM_SUMMARY_H

#include "common/system/output.h"
#include "solver/stream/stream.h"

#define NO_OPENING UINT32_MAX

/* Arrays are indexed by row from 0, so index 1 is b. */
typedef struct {
    uint32_t a;
    uint64_t count;
    double median[MAX_ROWS];
    uint32_t opening[MAX_ROWS]; /* the length to which an opening cuts the row, or NO_OPENING */
} layer_summary;

typedef struct {
    uint32_t rows;
    size_t count, capacity;
    layer_summary *layers; /* by increasing a */
    uint32_t seed;         /* if it was read from the file of a perturbed game; otherwise 0 */
} summary;

bool summary_append(summary *all, const layer_summary *layer, error *err);
void summary_clear(summary *all);

/* NULL if it lacks that layer. */
const layer_summary *summary_find(const summary *all, uint32_t a);

/* A layer with what follows from a alone; the rows below the first are left to fill in. */
layer_summary layer_without_openings(uint32_t a, uint32_t rows, uint64_t count);

/* How many winning openings the board with a columns has. */
uint32_t layer_openings(const layer_summary *layer, uint32_t rows);

/* The row, from 1, of the only winning opening; 0 if there is none or several. */
uint32_t layer_opening_row(const layer_summary *layer, uint32_t rows);

/* A layer's summary in the making. Zero-initialise.
 *
 * Histograms cost as much as a positions do. A layer of one or two rows has a single position at
 * most, so a lone position is kept as it is. In a layer of three rows no length comes twice in the
 * same row, so a byte for each length will do, and a quarter of the memory has to be zeroed and
 * read. The histograms are made when the positions outgrow these. */
typedef struct {
    uint64_t count;
    uint32_t opening_after[MAX_ROWS]; /* the opening plus one, so that 0 is none */
    uint32_t lone[MAX_ROWS];          /* while the count is 1 and there are no histograms */
    uint8_t *marks; /* laid out as the histograms, while there are none and no count passes 1 */
    uint32_t *histograms; /* for rows 1 .. rows - 1, over the lengths 0 .. a */
} tally;

/* Makes the histograms if there are none yet, with the positions so far in them. */
bool tally_make_histograms(tally *t, uint32_t rows, uint32_t a, error *err);

/* Once they are made. Past the last there are TALLY_SPARE_BINS more bins, which stay zero, so that
 * a producer can add whole vectors. */
enum { TALLY_SPARE_BINS = 64 };
static inline uint32_t *tally_histogram(const tally *t, uint32_t row, uint32_t a)
{
    return t->histograms + (row - 1) * ((size_t)a + 1);
}

bool tally_add(tally *t, const chunk *positions, error *err);
bool tally_finish(const tally *t, uint32_t rows, uint32_t a, layer_summary *layer, error *err);
void tally_clear(tally *t);

/* A consumer whose state for each layer is a tally. If `end` keeps much, replace its `holds` by one
 * that adds that to `tallies_hold`. */
holding tallies_hold(const void *context, pass_size size);
consumer consumer_of_tallies(void *context, bool (*end)(void *, void *, uint32_t, error *));

typedef struct {
    uint32_t rows;
    bool (*visit)(void *context, const layer_summary *layer, error *err);
    void *context;
    holding_of *holds; /* apart from the tallies; may be NULL */
} summary_visitor;

/* `visitor` must outlive the consumer. */
consumer consumer_of_summaries(summary_visitor *visitor);

/* What that consumer holds: the tallies, and what the summary_visitor in `context` keeps. */
holding summaries_hold(const void *context, pass_size size);

/* "a", "b", ... for up to LETTERED_ROWS rows, and "r1", "r2", ... for more. */
enum { LETTERED_ROWS = 8 };
typedef struct {
    char text[12];
} row_name;
row_name row_name_of(uint32_t row, uint32_t rows);

/* The summary's columns, in order: a, count, and then the median of each row below the first, and
 * the opening in each. Only a median can be a fraction, and only an opening can be absent. */
typedef enum { SUMMARY_A, SUMMARY_COUNT, SUMMARY_MEDIAN, SUMMARY_OPENING } summary_kind;

enum { SUMMARY_MOST_COLUMNS = 2 * MAX_ROWS, SUMMARY_NAME_BYTES = 24 };

typedef struct {
    summary_kind kind;
    uint32_t row;                   /* from 0; it is 0 for a and count */
    char name[SUMMARY_NAME_BYTES];  /* as printed: "median_b" */
    char alias[SUMMARY_NAME_BYTES]; /* with the row numbered: "median_r2"; for count, its name */
} summary_column;

size_t summary_column_count(uint32_t rows);

/* A column by its place, from 0, or by its meaning. Both format names, so call them once and not
 * for each layer. */
summary_column summary_column_at(uint32_t rows, size_t i);
summary_column summary_column_of(uint32_t rows, summary_kind kind, uint32_t row);

/* What the names of a kind start with: "median_". */
const char *summary_prefix(summary_kind kind);

/* NaN where there is no opening. */
double summary_value(const layer_summary *layer, const summary_column *column);

/* Prints the summary CSV on standard output, and flushes each line, so that the layers printed by
 * a run that is then killed are whole. */
typedef struct {
    uint32_t rows;
    output out;
    summary_column columns[SUMMARY_MOST_COLUMNS];
    uint32_t seed;
} summary_printer;

summary_visitor summary_printer_init(summary_printer *printer, uint32_t rows, bool with_header);

/* A perturbed game's summary has its seed in one more column. Its count has another name, so that
 * a reader that ignores unknown columns, as release 1.0 does, refuses it all the same. */
#define SUMMARY_SEED "perturbed_by_seed"
#define SUMMARY_PERTURBED_COUNT "perturbed_count"

/* With a header. The seed 0 is Chomp itself. */
summary_visitor summary_printer_of_game(summary_printer *printer, uint32_t rows, uint32_t seed);

#endif
