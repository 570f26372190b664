/* A *quantity* is a named series that may have a limit. This file collects quantities, and is the
 * only one to know where they come from: the commands and the estimators see just series and axes.
 *
 * A quantity is any expression, on the layers that meet a condition. L3H is short for median_d/a
 * where high. A slope such as S2 is one too, with an estimator of its own. */
#ifndef ANALYSIS_LIMITS_QUANTITY_H
#define ANALYSIS_LIMITS_QUANTITY_H

#include "analysis/command/command.h"
#include "analysis/expr/expr.h"
#include "analysis/source/family.h"
#include "analysis/stats/estimator.h"

/* What a user asked for. With neither `name` nor `of`, it is each family's median ratios. */
typedef struct {
    const char *name, *of, *where;
    optional_real threshold;
    optional_whole family; /* only this one */
    bool of_each_family;   /* `of` is taken in each family, unless there is a `where` */
    bool last_row_only;
} quantity_choice;

/* clang-format off */
#define QUANTITY_OPTIONS(type)                                                                     \
    {"of", "EXPR", "a quantity of your own over layers, such as count/a^2", FIELD(type, quantity.of)}, \
    {"where", "EXPR", "only the layers in which this is true", FIELD(type, quantity.where)},       \
    OPTION_THRESHOLD_AT(type, quantity.threshold)
#define OPTION_DRIFT(type)                                                                         \
    {"drift", NULL, "give an interval for the limit itself, which allows for a slow approach to it", \
     FIELD(type, method.drift)}
#define OPTION_METHOD_LEVEL(type)                                                                  \
    {"level", "P", "the confidence level of intervals", FIELD(type, method.level), .initial = "0.95", .most = 1}
/* clang-format on */

typedef struct {
    char name[2 * EXPR_LONGEST + 16];
    char formula[EXPR_LONGEST + 1]; /* without the condition */
    bool is_slope;                  /* and its values are then the lengths, or the numbers */
    series points;
} quantity;

/* Zero-initialise, and clear it even after a failure. */
typedef struct {
    size_t count;
    quantity *items;
    series_axis axis; /* which all of them have */
} quantity_list;

/* All in one pass. `r`, which may be NULL, hears of options that have no effect. */
bool quantities_collect(quantity_list *list, const request *r, source *data,
                        const quantity_choice *choice, error *err);
void quantities_clear(quantity_list *list);

/* The window that an estimate uses unless it is told one, if the data stop at `end`. */
real_range quantity_window(const quantity *q, const estimator *method, double end);

/* An error names the quantity. */
bool quantity_estimate(const quantity *q, const estimator *method, real_range window, estimate *e,
                       error *err);

#endif
