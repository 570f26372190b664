/* Which layers a question can do without.
 *
 * Invariant. Pruning changes no answer, no count of missing values and no error. A layer is left
 * out only if the question's condition is false throughout it, by the same test that would dismiss
 * each of its blocks unevaluated (cases_select). A layer in which the condition has no value is
 * still read, since those cases are counted. */
#ifndef ANALYSIS_QUERY_PRUNING_H
#define ANALYSIS_QUERY_PRUNING_H

#include "analysis/expr/aggregate.h"
#include "analysis/expr/shortcuts.h"
#include "analysis/query/question.h"

/* Whether computing the aggregate for a layer has no effect but its value. Otherwise it might fail
 * there, or drop terms, which are counted. */
bool aggregate_can_be_skipped(const expr_aggregate *a);

/* Moves the ends of the span inwards, past the layers that a alone rules out. One layer stays. */
void question_narrow(question *q, const expr_world *answers);

/* Sets wanted[a] for each layer of the span that is not ruled out. */
void question_mark_layers(const question *q, const expr_world *answers, layer_knowledge known,
                          bool *wanted);

#endif
