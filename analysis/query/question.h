/* A *question* is a domain, a condition on its cases, and a consumer of those that meet it. Several
 * are answered in one pass, by a *fan-out* that hands each block to all of them. */
#ifndef ANALYSIS_QUERY_QUESTION_H
#define ANALYSIS_QUERY_QUESTION_H

#include "analysis/expr/needs.h"
#include "analysis/query/domain.h"

typedef struct question {
    domain *over;
    range span;        /* the part of the axis whose cases it wants */
    const expr *where; /* may be NULL */
    /* For an aggregate that is read only in the cases that meet a condition: that one, or NULL. */
    const expr *read_where;
    case_consumer to;
    truth_counts selected; /* by `where`, once it has been answered */
    expr_needs needs;      /* of all its expressions */
    /* Each aggregate in those is a question too, which is answered first; see plan.h. */
    uint32_t level;
    struct question *asker; /* the user's question that this one serves; NULL if it is the user's */
    uint64_t dropped_terms; /* by its aggregates, whose condition had no value for them */
    struct question *next;
    size_t state_offset; /* in a fan-out's state */
} question;

/* The questions of one domain and one level, as one consumer. Do not move it. */
typedef struct {
    const domain *over;
    const expr_world *world;
    question *questions; /* a list, of which only some are the fan-out's */
    uint32_t level;
    size_t count;
    range span; /* the least that holds all of theirs */
    case_consumer cases;
    const bool *wanted; /* the layers of the span whose cases are made from positions */
} fan_out;

void fan_out_init(fan_out *f, const domain *over, uint32_t level, question *questions,
                  const expr_world *answers);

/* For a domain whose cases come from positions. It passes over layer a unless wanted[a] is set. */
consumer fan_out_consumer(fan_out *f, const bool *wanted);

/* Tells each question that its last batch has ended. */
bool fan_out_finish(const fan_out *f, error *err);

#endif
