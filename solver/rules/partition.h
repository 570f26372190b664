/* A position with any number of rows is a *partition* of its number of squares. Those of one size
 * are numbered from 0 in lexicographic order, so the single column is first and the single row is
 * last. That number is the partition's *rank*. */
#ifndef SOLVER_RULES_PARTITION_H
#define SOLVER_RULES_PARTITION_H

#include <stdint.h>

enum { MOST_SQUARES = 200 };

typedef struct {
    uint64_t ways[MOST_SQUARES + 1][MOST_SQUARES + 1]; /* [squares][the longest row allowed] */
} partition_counts;

/* Made at the first call, and shared by all threads. */
const partition_counts *partitions_counted(void);

/* How many positions have from 1 to n squares. */
double partitions_up_to(uint32_t n);

typedef struct {
    const partition_counts *counts;
    uint32_t rows;
    uint32_t length[MOST_SQUARES];
    /* For each r <= rows: the squares below the first r rows, and the least rank of a partition
     * that starts with those rows. */
    uint32_t below[MOST_SQUARES + 1];
    uint64_t least_rank[MOST_SQUARES + 1];
} partition;

/* It has no rows until the first seek. */
void partition_init(partition *p, uint32_t squares);

/* Moves on to a rank that is no less than the last one. Only the rows that differ cost time. */
void partition_seek(partition *p, uint64_t rank);

#endif
