/* The planner: answers questions in as few passes as their needs allow.
 *
 * The questions whose cases come from the positions go first, with one pass over the source for
 * each level. Then each domain that makes its own cases is scanned, once for each of its levels.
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
    /* These two are set if any domain is layered. All such domains span the same layers. */
    range layers;
    world facts;
} plan;

bool plan_needs_families(const plan *p);
bool plan_run(plan *p, error *err);

#endif
