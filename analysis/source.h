/* A source yields layers in order, whether it is the running solver or a file. */
#ifndef ANALYSIS_SOURCE_H
#define ANALYSIS_SOURCE_H

#include "solver/sieve.h"
#include "solver/summary.h"

typedef struct {
    const char *path;    /* a file, "-" for standard input, or NULL to solve */
    sieve_options solve; /* with a file, n = 0 keeps every layer and rows = 0 accepts any */
    FILE *terminal;      /* for progress, or NULL */
} source_options;

typedef enum { SOURCE_SOLVER, SOURCE_SUMMARY } source_kind;

typedef struct {
    source_kind kind;
    source_options options;
    const char *name;
    uint32_t rows;
    uint32_t n; /* the last layer */
    summary layers;
} source;

/* On failure there is nothing to close. */
bool source_open(source *s, const source_options *options, error *err);
void source_close(source *s);

/* The solver as a source for another board, with the threads and terminal of `like`. */
bool source_open_solver(source *s, const source *like, uint32_t rows, uint32_t n, error *err);

bool source_has_positions(const source *s);

/* Gives the layers 1 .. min(n, s->n) to a consumer. May be called again. */
bool source_scan(source *s, uint32_t n, const consumer *to, error *err);

/* Computed once, and owned by the source. */
const summary *source_summary(source *s, error *err);

/* For analyses that have no meaning on other boards. */
bool source_require_rows(const source *s, uint32_t least, uint32_t most, error *err);

#endif
