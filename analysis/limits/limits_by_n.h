/* The limits in the shape of the paper's Table 3: one row for each, and one column for each n. */
#ifndef ANALYSIS_LIMITS_LIMITS_BY_N_H
#define ANALYSIS_LIMITS_LIMITS_BY_N_H

#include "analysis/command/command.h"
#include "analysis/stats/axis.h"

/* A column of the paper's table, and the window that gives its numbers. */
typedef struct {
    uint32_t n;
    range window;
} paper_size;

enum { PAPER_SIZES = 3 };
extern const paper_size paper_sizes[PAPER_SIZES];

/* `limits` has the same quantities for each of the windows in turn. A window gets a column only if
 * it reaches further than those before it. */
void report_limits_by_n(report *out, const report_table *limits, const window_list *windows,
                        const source *data, double level);

#endif
