/* The planner: answers questions in as few passes as their needs allow.
 *
 * It goes level by level. In each, the questions whose cases come from the positions go first, in
 * one pass over the source. Then each domain that makes its own cases is scanned. A question has
 * the least level that puts it after all its aggregates.
 *
 * It reads only the layers that the questions' conditions leave (pruning.h) and those that their
 * cases look at, and a solve stops at the last of them.
 *
 * Invariant. When a block is evaluated, all that its expressions can read is there and will not
 * change: the aggregates, by the order above; the Grundy values and the threshold between the
 * families, which are found before any pass; and the positions and summaries of other layers, which
 * either were complete before the pass or are waited for by a window (window.h). */
#ifndef ANALYSIS_QUERY_PLAN_H
#define ANALYSIS_QUERY_PLAN_H

#include "analysis/query/question.h"
#include "analysis/query/world.h"

/* There is room for a kind that is not in the list, as a test may have. */
enum { MOST_OPEN_DOMAINS = DOMAINS + 1 };

typedef struct {
    source *data;
    optional_real threshold;
    size_t domain_count;
    domain *domains[MOST_OPEN_DOMAINS];
    question *questions;
    uint32_t summary_end; /* the last layer whose summary is needed, or 0 */
    world facts;          /* once a layered domain is open */
} plan;

/* The least level at which `asked` comes after `inner`. */
uint32_t plan_level_after(const question *asked, const question *inner);

bool plan_needs_families(const plan *p);
bool plan_run(plan *p, error *err);

#endif
