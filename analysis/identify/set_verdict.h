/* One verdict on a set of candidates, one for each of several limits.
 *
 * The limits are taken in turn, and each gets the interval that it has if the candidates before it
 * are true (Roy's step-down test). The set fits if each such interval holds its candidate. Random
 * values would fit with a probability equal to the product of the widths, and the set's luck is
 * that times the number of sets as simple.
 *
 * A limit may be *tied* to those before it, as W4 is by 1/W2 + 1/W3 + 1/W4 = 1. Its candidate must
 * fit too, but is no further evidence, so the luck leaves it out. */
#ifndef ANALYSIS_IDENTIFY_SET_VERDICT_H
#define ANALYSIS_IDENTIFY_SET_VERDICT_H

#include "analysis/stats/joint.h"

/* Each limit that is given uses up one of the seven degrees of freedom. */
enum { MOST_IN_SET = 6 };

typedef struct {
    double value, complexity; /* of the candidate; see ranking.h */

    real_range allowed; /* given the candidates before it */
    bool is_tied;
} set_member;

typedef struct {
    double z; /* of the member that fits worst */
    double complexity, luck;
    bool fits, stands_out;
} set_verdict;

/* Takes the value and the complexity of each member, and fills in the rest. */
set_verdict set_judge(const joint_limit *limits, set_member *members, size_t count, double level);

#endif
