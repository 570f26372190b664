/* A *quantity* is a named series that may have a limit. This file collects quantities, and is the
 * only one to know where they come from: the commands and the estimators see just series and axes.
 *
 * A quantity is any expression, in the cases that meet a condition. L3H is short for median_d/a
 * where high. A slope such as S2 is one too, with an estimator of its own. So is an expression in
 * limits, such as L3H/L3L: it is *derived* from its terms, and has an axis but no points. */
#ifndef ANALYSIS_LIMITS_QUANTITY_H
#define ANALYSIS_LIMITS_QUANTITY_H

#include "analysis/command/command.h"
#include "analysis/limits/limit_list.h"
#include "analysis/query/sequence.h"
#include "analysis/source/family.h"
#include "analysis/stats/estimator.h"

/* What a user asked for. With neither `name` nor `of`, it is each family's median ratios. */
typedef struct {
    const char *name; /* of a limit; or any other text of --limit */
    const char *by;
    text_list of;
    sequence_choice cases;
    optional_whole family; /* only this one */
    bool of_each_family;   /* over layers `of` is taken in each family, unless there is a `where` */
    bool last_row_only;
    bool takes_several; /* of `of` */
} quantity_choice;

/* clang-format off */
#define LAYER_QUANTITY_OPTIONS(type, of_help)                                                      \
    {"of", "EXPR", of_help, FIELD(type, quantity.of)},                                             \
    {"where", "EXPR", "only the cases in which this is true", FIELD(type, quantity.cases.scope.where)}, \
    OPTION_LET(type, quantity.cases.scope.definitions),                                            \
    OPTION_THRESHOLD_AT(type, quantity.cases.scope.threshold)
/* Over any domain. The command's `prepare` must call quantity_prepare. */
#define QUANTITY_OPTIONS(type, of_help)                                                            \
    LAYER_QUANTITY_OPTIONS(type, of_help), OPTION_AGAINST(type, quantity.cases.against),           \
    OPTION_OVER_OR(type, quantity.cases.scope.over, "layers"),                                     \
    OPTION_MAX_C(type, quantity.cases.scope.max_c)
#define LIMIT_HELP                                                                                 \
    "one of L1H to L3L, S2 to S4 or W2 to W4; or limit(E where C), the limit of E over the " \
     "layers that meet the condition C; or a formula in those, such as L3H/L3L; or a list with" \
     " commas"
#define OF_HELP "a quantity of your own, such as count/a^2"
#define OPTION_DRIFT(type)                                                                         \
    {"drift", NULL, "give an interval for the limit itself, which allows for a slow approach to it", \
     FIELD(type, method.drift)}
#define OPTION_METHOD_LEVEL(type)                                                                  \
    {"level", "P", "the confidence level of intervals", FIELD(type, method.level), .initial = "0.95", .most = 1}
/* clang-format on */

typedef struct quantity {
    char name[3 * EXPR_LONGEST + 16];
    char formula[EXPR_LONGEST + 1]; /* without the condition */
    double group;                   /* the value of --by */
    bool is_slope;                  /* and its values are then the lengths, or the numbers */
    series points;

    /* Only for what --limit gives. */
    const limit_expression *expression;
    const struct quantity *terms; /* of the expression's whole list */
    bool has_default_windows;     /* so each term takes the one that it would have alone */
} quantity;

static inline bool quantity_is_derived(const quantity *q)
{
    return q->expression && !limit_is_lone(q->expression);
}

/* Zero-initialise, do not move it, and clear it even after a failure. */
typedef struct {
    size_t count, capacity;
    quantity *items;
    series_axis axis; /* which all of them have */
    bool is_by_layer; /* that axis is a, over layers */
    sequence_set from;
    limit_list *limits; /* with --limit; the items are then views, and these terms own the points */
    quantity *terms;
} quantity_list;

bool quantity_prepare(request *r, quantity_choice *choice, error *err);

/* For a use of a command that has only layers, or no source: warns of the options that choose other
 * cases or another axis, and forgets them. */
void quantity_keep_to_layers(const request *r, quantity_choice *choice, const char *why);

/* The user's first --of, or NULL. */
static inline const char *quantity_own(const quantity_choice *choice)
{
    return choice->of.count > 0 ? choice->of.items[0] : NULL;
}

/* All in one pass. The user's windows are cut down to the axis. `r`, which may be NULL, hears of
 * options that have no effect. */
bool quantities_collect(quantity_list *list, const request *r, source *data,
                        const quantity_choice *choice, real_range *windows, size_t window_count,
                        error *err);
void quantities_clear(quantity_list *list);

/* The window that an estimate uses unless it is told one, if the data stop at `end`. */
real_range quantity_window(const quantity *q, const estimator *method, double end);

/* Whether the quantity may converge, if the data stop at `end`. */
bool quantity_convergence(const quantity *q, double end, convergence *verdict, error *err);

/* The estimate, as far as the verdict at the window's end allows one: see estimate_under. An error
 * names the quantity. */
bool quantity_estimate(const quantity *q, const estimator *method, real_range window, estimate *e,
                       convergence *verdict, error *err);

#endif
