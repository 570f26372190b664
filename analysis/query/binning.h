/* Counts cases exactly on a grid of one to three coordinates, with memory for the grid alone.
 *
 * Several selections of cases share one grid and one pass. That pass is the only one, unless the
 * range of a coordinate has to be found from the data first. */
#ifndef ANALYSIS_QUERY_BINNING_H
#define ANALYSIS_QUERY_BINNING_H

#include "analysis/query/groups.h"
#include "analysis/query/query.h"
#include "analysis/stats/cell_counts.h"

enum { MOST_COORDINATES = 3, MOST_SELECTIONS = MOST_ITEMS + 1 };

/* What decides the edges of a coordinate's bins. Under the first two rules, the data decide if an
 * end is infinite, except that a length over a runs from 0 to 1. */
typedef enum {
    EDGES_AT_ENDS,   /* the range is divided evenly */
    EDGES_NEAR_ENDS, /* the same, but for whole numbers the edges move to lie between them */
    EDGES_FROM_DATA, /* the bins are fitted to the values that lie in the range */
} edge_rule;

typedef struct {
    const char *text;
    real_range within;
    /* Where the edges are free to move, whole numbers may get fewer bins, each of equally many of
     * them. With EDGES_FROM_DATA, 0 asks for as many as suit the data. */
    uint32_t bins;
    edge_rule edges;
} grid_coordinate;

typedef struct {
    size_t dimensions;
    grid_coordinate coordinates[MOST_COORDINATES];
    const char *option; /* by which an error names the coordinates; NULL for an operand */
    text_list versus;   /* the conditions of the selections after the first, which is the scope's */
    const char *of;     /* what to sum in each cell; may be NULL */
    /* A selection is one group, with the key 0, unless one of these divides it. */
    const char *by;
    bool alternates; /* the values of the axis that have cases go to the groups 0 and 1 in turn */
} binning_wanted;

/* Of one selection. A case that has no cell is in no group. */
typedef struct {
    uint64_t inside, outside, undefined;
    few_groups groups;
    cell_counts of_group[MOST_DRAWN_GROUPS];
    uint64_t steps; /* if it alternates: how many values of the axis have cases */
} binned_cases;

/* The cells are numbered with the last coordinate running fastest. */
typedef struct {
    binning_wanted wanted;
    bins chosen[MOST_COORDINATES];
    cell_layout layout;
    size_t count;
    binned_cases selections[MOST_SELECTIONS];
    query *query;   /* which holds the domain and `by` */
    const expr *by; /* NULL if there is none */
    struct counter *counters;
} binning;

/* Clear it even after a failure. */
bool binning_run(binning *b, const request *r, source *data, const case_scope *scope,
                 const binning_wanted *wanted, error *err);
void binning_clear(binning *b);

/* NULL if no case has that key. */
const cell_counts *binned_group(const binned_cases *binned, double key);

/* The bin of a cell along one coordinate. */
real_range binning_cell_ends(const binning *b, size_t cell_number, size_t coordinate);

#endif
