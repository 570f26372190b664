/* Solves every position with at most n squares, in any number of rows. */
#ifndef SOLVER_PARTITIONS_PARTITIONS_H
#define SOLVER_PARTITIONS_PARTITIONS_H

#include "common/containers/buffer.h"
#include "common/system/progress.h"
#include "solver/rules/partition.h"

/* What can be asked of a position. Each takes a solve of its own, and the first is much the
 * cheapest. */
typedef enum {
    MEASURE_IS_P,
    MEASURE_WINNING_MOVES,
    MEASURE_REMOTENESS,
    MEASURE_GRUNDY,
    MEASURES
} partition_measure;

typedef struct {
    uint32_t n;
    bool wanted[MEASURES];
    uint32_t threads;        /* 0 for one on each core */
    const console *terminal; /* for progress; may be NULL */
    double later_seconds;    /* that the caller will spend on the results, for the announcement */
} partition_options;

/* For each wanted measure, a list of numbers for each first row and each size. */
typedef struct {
    uint32_t n;
    buffer *lists[MEASURES];
} partition_results;

/* Refuses what cannot fit, with the largest n that can. */
bool partitions_check(const partition_options *options, error *err);

/* Clear the results even after a failure. */
bool partitions_solve(partition_results *results, const partition_options *options, error *err);
void partition_results_clear(partition_results *results);

/* Reads one measure of the partitions of one size, in the order of their ranks. For MEASURE_IS_P it
 * gives the rank of each P-position, and for any other measure the value of each position. */
typedef struct {
    const buffer *list, *end;
    size_t at; /* in the list */
    bool gives_ranks;
    uint64_t rank;
} partition_reader;

partition_reader partition_reader_of(const partition_results *results, partition_measure measure,
                                     uint32_t squares);

/* False after the last number. */
bool partition_read(partition_reader *reader, uint64_t *number);

#endif
