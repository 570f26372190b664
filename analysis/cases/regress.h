/* What the figure of regress takes from the command. */
#ifndef ANALYSIS_CASES_REGRESS_H
#define ANALYSIS_CASES_REGRESS_H

#include "analysis/query/domain.h"
#include "common/text/named_list.h"

typedef struct {
    const char *of, *against;
    bool minimax;
    double level;
    case_scope scope;
    named_list regressors; /* what `against` lists */
} regress_options;

/* clang-format off */
#define REGRESS_OPTIONS                                                                            \
    {"against", "EXPR,...", "the quantities in which the fit is linear", FIELD(regress_options, against)}, \
    {"minimax", NULL, "give the exact line whose greatest error is least; for one quantity",      \
     FIELD(regress_options, minimax)},                                                             \
    SCOPE_OPTIONS(regress_options)
/* clang-format on */

bool regress_prepare(request *r, error *err);

/* Adds what a figure needs: the table "fit"; those of points_report, whose x is the regressor if
 * there is one and otherwise the fitted value; and "line", the slope and intercept of y on that x.
 */
bool regress_with_points(const request *r, source *data, report *out, error *err);

#endif
