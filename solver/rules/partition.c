#include "solver/rules/partition.h"

#include "common/invariant.h"

#include <pthread.h>

static partition_counts counts;

static void count_partitions(void)
{
    counts.ways[0][0] = 1;
    for (uint32_t squares = 0; squares <= MOST_SQUARES; squares++)
        for (uint32_t longest = 1; longest <= MOST_SQUARES; longest++)
            counts.ways[squares][longest] =
                counts.ways[squares][longest - 1] +
                (longest <= squares ? counts.ways[squares - longest][longest] : 0);
}

const partition_counts *partitions_counted(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, count_partitions);
    return &counts;
}

double partitions_up_to(uint32_t n)
{
    double sum = 0;
    for (uint32_t squares = 1; squares <= n; squares++)
        sum += (double)partitions_counted()->ways[squares][squares];
    return sum;
}

void partition_init(partition *p, uint32_t squares)
{
    INVARIANT(squares <= MOST_SQUARES);
    *p = (partition){.counts = partitions_counted(), .below = {squares}};
}

void partition_seek(partition *p, uint64_t rank)
{
    INVARIANT(rank >= p->least_rank[p->rows] && rank < p->counts->ways[*p->below][*p->below]);
    uint32_t r = p->rows;
    while (r > 0 && rank - p->least_rank[r] >= p->counts->ways[p->below[r]][p->length[r - 1]])
        r--;
    for (; p->below[r] > 0; r++) {
        const uint64_t *ways = p->counts->ways[p->below[r]];
        uint32_t length = 1;
        while (ways[length] <= rank - p->least_rank[r])
            length++;
        p->length[r] = length;
        p->below[r + 1] = p->below[r] - length;
        p->least_rank[r + 1] = p->least_rank[r] + ways[length - 1];
    }
    p->rows = r;
}
