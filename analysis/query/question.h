/* A *question* is a domain, a condition on its cases, and a consumer of those that meet it. Several
 * are answered in one pass. */
#ifndef ANALYSIS_QUERY_QUESTION_H
#define ANALYSIS_QUERY_QUESTION_H

#include "analysis/expr/needs.h"
#include "analysis/query/domain.h"

typedef struct question {
    const domain *over;
    const expr_vocabulary *names;
    const expr *where; /* may be NULL */
    case_consumer to;
    truth_counts selected; /* by `where`, once it has been answered */
    /* Of all its expressions. Their aggregates are questions of a lower level, answered first. */
    expr_needs needs;
    uint32_t level;
    bool fills_aggregate;
    struct question *next;
    size_t state_offset; /* in a panel's state */
} question;

/* The questions of one domain that one pass answers, as one consumer. Do not move it. */
typedef struct {
    const domain *over;
    const expr_world *world;
    range layers;
    question *questions; /* a list, of which only some are the panel's */
    uint32_t level;
    size_t count;
    case_consumer cases;
} panel;

/* Takes the questions of that domain and level; or of any level, if the domain has its own scan. */
void panel_init(panel *p, const domain *over, uint32_t level, question *questions, range layers,
                const expr_world *answers);

/* For a domain whose cases come from positions. */
consumer panel_consumer(panel *p);

#endif
