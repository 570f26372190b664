/* The text of --limit: one or more expressions whose names are limits, as in
 * "L3H/L3L, 1/S2 + limit(count/a^2 where low)".
 *
 * A *term* is one of those limits. This file reads the list and evaluates its expressions at given
 * values of the terms. It knows nothing of the data. */
#ifndef ANALYSIS_LIMITS_LIMIT_LIST_H
#define ANALYSIS_LIMITS_LIMIT_LIST_H

#include "analysis/command/command.h"
#include "analysis/game/slope.h"
#include "analysis/stats/joint.h"

typedef struct {
    enum { TERM_RATIO, TERM_SLOPE, TERM_OWN } kind;
    family which; /* of a ratio */
    uint32_t row; /* of a ratio, from 0 */
    slope_choice slope;
    const char *of, *where; /* of limit(E where C); `where` may be NULL */
} limit_term;

typedef struct limit_list limit_list;

typedef struct {
    const limit_list *list;
    const char *text; /* as it was typed */
    expr *parsed;
    size_t term_count;
    size_t terms[MOST_JOINT_LIMITS]; /* those that it uses, by their places in the list's */
} limit_expression;

struct limit_list {
    size_t count, term_count;
    limit_expression items[MOST_ITEMS];
    limit_term terms[MOST_JOINT_LIMITS]; /* each once, and only those that are used */

    expr_vocabulary names;
    limit_term meanings[EXPR_MOST_VARIABLES]; /* of the names */
    size_t name_of_term[MOST_JOINT_LIMITS];
    size_t copy_count, copy_capacity;
    char **copies; /* the texts that all of this points into */
};

/* `r`, which may be NULL, has the user's definitions. The result is for limit_list_free. */
limit_list *limit_list_read(const char *text, uint32_t rows, const request *r, error *err);
void limit_list_free(limit_list *list);

/* Whether it is one term and nothing more. */
bool limit_is_lone(const limit_expression *e);

/* The expression as a function of its own terms, in their order. */
joint_function limit_function(const limit_expression *e);

#endif
