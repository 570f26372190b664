#include "analysis/query/query.h"

#include "analysis/query/aggregator.h"
#include "analysis/query/plan.h"

#include <stdlib.h>

struct query {
    const request *request;
    const case_scope *scope;
    plan plan;
    question **last; /* where the next is linked in, so that they stay in order */
    expr_vocabulary names[DOMAINS];
    size_t expression_count, expression_capacity;
    expr **expressions;
};

const char columns_caveat[] =
    "These columns are proved for all b, but nothing is known of a larger c.";

bool scope_prepare(request *r, case_scope *scope, error *err)
{
    if (request_names_source(r))
        return scope->over != OVER_columns ||
               FAIL(err, "--over columns takes --max-c C and -k K, and no other source");
    scope->lacks_source = scope->over == OVER_columns || scope->max_c.given;
    if (scope->lacks_source) request_columns_suffice(r);
    return !scope->lacks_source || !scope->range.given ||
           FAIL(err, "--range chooses layers, and columns lie in none; select them with --where");
}

short_text scope_extent(const case_scope *scope, uint32_t n)
{
    return scope->over == OVER_columns ? text_format("for c <= %u", scope->max_c.value)
                                       : text_format("up to n = %u", n);
}

query *query_open(const request *r, source *data, const case_scope *scope, error *err)
{
    range layers = VALUE_OR(scope->range, ((range){1, data->n}));
    query *q = source_clip(data, &layers, err) ? memory_array(1, sizeof *q, err) : NULL;
    if (!q) return NULL;
    q->request = r;
    q->scope = scope;
    q->plan = (plan){data, layers, scope->threshold};
    q->plan.max_c = scope->max_c.value;
    q->last = &q->plan.questions;
    world_init(&q->plan.facts, data);
    for (domain_id id = 0; id < DOMAINS; id++) {
        if (data->rows < domains[id]->least_rows) continue;
        const bool is_proved = domains[id]->is_proved;
        domain_vocabulary(domains[id], data->rows, is_proved ? q->plan.max_c : data->n,
                          &q->names[id]);
        if (!is_proved) q->names[id].within = &q->names[OVER_positions];
    }
    return q;
}

void query_close(query *q)
{
    if (!q) return;
    while (q->plan.questions) {
        question *asked = q->plan.questions;
        q->plan.questions = asked->next;
        free(asked);
    }
    for (size_t i = 0; i < q->expression_count; i++)
        expr_free(q->expressions[i]);
    free(q->expressions);
    free(q);
}

range query_layers(const query *q)
{
    return q->plan.layers;
}

static bool has_cases(const query *q, const domain *over, error *err)
{
    if (over->is_proved && !q->scope->max_c.given)
        return FAIL(err, "columns need --max-c C, the longest third row to prove");
    if (!over->is_proved && q->scope->lacks_source)
        return FAIL(err, "%s need a source, such as -n 100; --max-c is one only over columns",
                    over->name);
    return source_require_rows(q->plan.data, over->least_rows, MAX_ROWS, err);
}

static question *add_question(query *q, domain_id over, case_consumer to, error *err)
{
    if (!has_cases(q, domains[over], err)) return NULL;
    question *asked = memory_array(1, sizeof *asked, err);
    if (!asked) return NULL;
    *asked = (question){domains[over], &q->names[over], .to = to};
    *q->last = asked;
    q->last = &asked->next;
    return asked;
}

/* Notes what an expression of the question needs, and asks for each of its aggregates. */
static bool adopt(query *q, question *asked, const expr *e, error *err)
{
    expr_add_needs(e, q->plan.data->n, &asked->needs);
    for (expr_aggregate *a = expr_aggregates(e); a; a = a->next) {
        question *inner = add_question(q, OVER_positions, aggregator_of(a), err);
        if (!inner || !aggregate_reserve(a, q->plan.layers.last, err) ||
            !adopt(q, inner, a->of, err) || (a->where && !adopt(q, inner, a->where, err)))
            return false;
        inner->fills_aggregate = true;
        asked->level = MAX(asked->level, inner->level + 1);
    }
    return true;
}

static const expr *keep(query *q, question *asked, expr *e, error *err)
{
    if (!e) return NULL;
    if (!memory_reserve(&q->expressions, &q->expression_capacity, q->expression_count + 1,
                        sizeof(void *), err)) {
        expr_free(e);
        return NULL;
    }
    q->expressions[q->expression_count++] = e;
    return adopt(q, asked, e, err) ? e : NULL;
}

const expr *query_compile(query *q, question *asked, const char *text, error *err)
{
    return keep(q, asked, expr_parse(text, asked->names, err), err);
}

const expr *query_compile_condition(query *q, question *asked, const char *text, error *err)
{
    return keep(q, asked, expr_parse_condition(text, asked->names, err), err);
}

question *query_ask(query *q, const case_scope *scope, case_consumer to, error *err)
{
    question *asked = add_question(q, scope->over, to, err);
    if (!asked || !scope->where) return asked;
    asked->where = query_compile_condition(q, asked, scope->where, err);
    if (!asked->where) error_prefix(err, "--where");
    return asked->where ? asked : NULL;
}

bool query_needs_families(const query *q)
{
    return plan_needs_families(&q->plan);
}

/* Warns of the options that no question has a use for. */
static void review_scope(const query *q)
{
    bool any_proved = false, any_layered = false;
    for (const question *asked = q->plan.questions; asked; asked = asked->next) {
        any_proved = any_proved || asked->over->is_proved;
        any_layered = any_layered || !asked->over->is_proved;
    }
    if (!any_proved) request_unused(q->request, &q->scope->max_c, "except over columns");
    if (any_proved && !any_layered) {
        request_unused(q->request, &q->scope->range, "over columns");
        request_unused(q->request, &q->request->source.solve.n, "over columns");
    }
    if (!query_needs_families(q))
        request_unused(q->request, &q->scope->threshold, "unless an expression has high or low");
}

bool query_run(query *q, error *err)
{
    if (q->request) review_scope(q);
    return plan_run(&q->plan, err);
}

scope_text query_describe(const query *q, const case_scope *scope)
{
    const range layers = q->plan.layers;
    scope_text result;
    snprintf(result.text, sizeof result.text, "%s %s%s%s",
             layers.first > 1 ? text_format(" from a = %u", layers.first).text : "",
             scope_extent(scope, layers.last).text, scope->where ? ", where " : "",
             scope->where ? scope->where : "");
    return result;
}
