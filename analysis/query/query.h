/* A *query* is questions about one source, with their expressions. Compiling says what each needs,
 * and the query pays for that alone: a summary, a window of layers, or a pass for its aggregates.
 *
 *     query *q = query_of(r, data, scope, &(question_spec){to, {{text, &compiled}}}, err);
 *     const bool ok = q && query_run(q, err);
 *     query_close(q); */
#ifndef ANALYSIS_QUERY_QUERY_H
#define ANALYSIS_QUERY_QUERY_H

#include "analysis/query/question.h"

/* An expression that a question's consumer will evaluate. The compiled one belongs to the query. */
typedef struct {
    const char *text; /* NULL if its option was left out, and then nothing is compiled */
    const expr **compiled;
    const char *option; /* by which an error names it; NULL for an operand */
    bool is_condition;
} query_term;

enum { MOST_QUERY_TERMS = 40 };

typedef struct {
    case_consumer to;
    query_term terms[MOST_QUERY_TERMS];
    /* If `over` is NULL, the scope gives both of these. */
    const domain_kind *over;
    const char *where;
    const definition_list *definitions; /* NULL for those of the scope */
    const question *after;    /* if not NULL, that one is finished first, in an earlier pass */
    const char *where_option; /* by which an error names `where`; NULL for --where */
} question_spec;

typedef struct query query;

/* `r` hears of the options that have no effect, and may be NULL. `scope` must outlive the query.
 * The result is for query_close, which takes NULL. */
query *query_open(const request *r, source *data, const case_scope *scope, error *err);
void query_close(query *q);

/* The question belongs to the query. */
const question *query_ask(query *q, const question_spec *spec, error *err);

/* Opens a query, and asks its first question. */
query *query_of(const request *r, source *data, const case_scope *scope, const question_spec *spec,
                error *err);

/* The scope's domain, which is opened if need be. After a question about it, this cannot fail. */
const domain *query_open_domain(query *q, error *err);

/* The same for any kind. */
const domain *query_open_kind(query *q, const domain_kind *kind, error *err);

/* That of the first question. */
const domain *query_domain(const query *q);

/* Whether an expression has high or low. */
bool query_needs_families(const query *q);

/* Gives each question's cases to its consumer. */
bool query_run(query *q, error *err);

typedef struct {
    char text[4 * EXPR_LONGEST + 128];
} scope_text;

/* "from a = 200 up to n = 400, where c > 0", to follow the name of the first question's cases. */
scope_text query_describe(const query *q);

#endif
