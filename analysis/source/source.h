/* A source yields layers in order, whether it is the running solver or a file. */
#ifndef ANALYSIS_SOURCE_SOURCE_H
#define ANALYSIS_SOURCE_SOURCE_H

#include "analysis/parameters.h"
#include "analysis/source/input.h"
#include "common/text.h"
#include "solver/sieve.h"
#include "solver/summary.h"
#include "solver/table/reader.h"

enum { DEFAULT_ROWS = 4 };

typedef struct {
    const char *path;    /* a file, "-" for standard input, or NULL to solve */
    sieve_options solve; /* with a file, n = 0 keeps every layer and rows = 0 accepts any */
    FILE *terminal;      /* for progress, or NULL */
} source_options;

typedef enum {
    SOURCE_SOLVER,
    SOURCE_TABLE,
    SOURCE_CSV, /* of positions, which may be any subset */
    SOURCE_SUMMARY,
} source_kind;

typedef struct {
    source_kind kind;
    source_options options;
    const char *name;
    uint32_t rows;
    uint32_t n;        /* the last layer */
    uint32_t whole_to; /* how far a CSV file's layers are known to be whole */
    table stored;      /* the positions of a table or a CSV file */
    summary layers;
} source;

/* On failure there is nothing to close. */
bool source_open(source *s, const source_options *options, error *err);
void source_close(source *s);

/* The same for an open input, which this closes. */
bool source_open_input(source *s, const source_options *options, input *in, error *err);

/* The solver as a source for another board, with the threads and terminal of `like`. */
bool source_open_solver(source *s, const source *like, uint32_t rows, uint32_t n, error *err);

bool source_has_positions(const source *s);
bool source_require_positions(const source *s, error *err);

/* Gives the layers 1 .. min(n, s->n) to a consumer. May be called again. */
bool source_scan(source *s, uint32_t n, const consumer *to, error *err);

/* The same for a consumer that does not need whole layers, and so can take a filtered file. */
bool source_scan_subset(source *s, uint32_t n, const consumer *to, error *err);

/* Scans every layer, and makes the summary in the same pass. */
bool source_scan_and_summarise(source *s, const consumer *to, error *err);

/* Computed once, and owned by the source. */
const summary *source_summary(source *s, error *err);

/* The layers up to n of a source whose summary has been made. A view, not to be closed. */
source source_prefix(const source *s, uint32_t n);

/* Cuts a range of layers off at the last; fails if that leaves nothing. */
bool source_clip(const source *s, range *layers, error *err);

/* Compares a CSV file's layer counts with a fresh solve, as far as that is cheap. */
bool source_require_whole(source *s, error *err);

/* What a user should know about the results so far; empty if nothing. */
short_text source_caveat(const source *s);

/* For analyses that have no meaning on other boards. */
bool source_require_rows(const source *s, uint32_t least, uint32_t most, error *err);

#endif
