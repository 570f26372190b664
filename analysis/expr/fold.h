/* What can be known of a node before any case is seen: its type, its size, whether it rounds. */
#ifndef ANALYSIS_EXPR_FOLD_H
#define ANALYSIS_EXPR_FOLD_H

#include "analysis/expr/node.h"

/* Fills in what follows from a node's operation and operands, and folds constants. */
bool node_complete(const expr *e, node *n, error *err);

#endif
