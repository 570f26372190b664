/* What `chomp reproduce` writes. */
#ifndef CLI_EXHIBITS_H
#define CLI_EXHIBITS_H

#include "analysis/source/embedded.h"
#include "plots/figure.h"

/* A figure, the tables of an analysis, or both; and the data that it gets. */
typedef struct {
    const char *name;
    analysis *analyse; /* NULL for a figure whose tables are only its data */
    const figure *drawn;
    uint32_t solve_to; /* solve this far on the spot, or as far as the source; 0 for the source */
    uint32_t rows;     /* another board than the source's, whose n is then no limit */
    const embedded_file *stored; /* or the summary of a long run */
    parameters given;
    void (*adapt)(parameters *given, uint32_t n);
} exhibit;

/* All exhibits, and then one with no name. */
extern const exhibit exhibits[];

#endif
