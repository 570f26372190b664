#include "analysis/query/query.h"

#include "analysis/query/aggregator.h"
#include "analysis/query/layer_table.h"
#include "analysis/query/plan.h"
#include "analysis/query/pruning.h"
#include "analysis/query/running.h"
#include "common/invariant.h"

#include <stdlib.h>

struct query {
    const request *request;
    const case_scope *scope;
    plan plan;
    question **last; /* where the next is linked in, so that they stay in order */
    size_t expression_count, expression_capacity;
    expr **expressions;
    double running_bytes; /* that the tables of its running functions take */
};

query *query_open(const request *r, source *data, const case_scope *scope, error *err)
{
    query *q = memory_array(1, sizeof *q, err);
    if (!q) return NULL;
    *q = (query){r, scope, {data, scope->threshold}, &q->plan.questions};
    return q;
}

void query_close(query *q)
{
    if (!q) return;
    while (q->plan.questions) {
        question *asked = q->plan.questions;
        q->plan.questions = asked->next;
        if (asked->to.discard) asked->to.discard(asked->to.context);
        free(asked);
    }
    for (size_t i = 0; i < q->expression_count; i++)
        expr_free(q->expressions[i]);
    for (size_t i = 0; i < q->plan.domain_count; i++)
        domain_close(q->plan.domains[i]);
    free(q->expressions);
    free(q);
}

static const domain_kind *aggregates_range_over(const domain_kind *kind)
{
    return domain_is_layered(kind) ? &domain_positions : kind;
}

/* Each kind is opened once, when it is first needed. */
static domain *domain_of(query *q, const domain_kind *kind, error *err)
{
    plan *p = &q->plan;
    for (size_t i = 0; i < p->domain_count; i++)
        if (p->domains[i]->kind == kind) return p->domains[i];
    INVARIANT(p->domain_count < MOST_OPEN_DOMAINS);
    domain *d = domain_open(kind, p->data, q->scope, err);
    if (!d) return NULL;
    p->domains[p->domain_count++] = d;
    const domain *within = domain_of(q, aggregates_range_over(kind), err);
    if (!within) return NULL;
    d->names.within = &within->names;
    if (!domain_is_layered(kind)) return d;
    world_init(&p->facts, p->data);
    const domain *layers = domain_of(q, &domain_layers, err);
    if (!layers) return NULL;
    d->names.of_layers = &layers->names;
    return d;
}

const domain *query_open_domain(query *q, error *err)
{
    return domain_of(q, scope_domain(q->scope, q->plan.data), err);
}

const domain *query_open_kind(query *q, const domain_kind *kind, error *err)
{
    return domain_of(q, kind, err);
}

const domain *query_domain(const query *q)
{
    return q->plan.questions->over;
}

static question *add_question(query *q, const domain_kind *kind, error *err)
{
    domain *over = domain_of(q, kind, err);
    question *asked = over ? memory_array(1, sizeof *asked, err) : NULL;
    if (!asked) return NULL;
    asked->over = over;
    asked->span = over->span;
    *q->last = asked;
    q->last = &asked->next;
    return asked;
}

/* The cases that the running functions of an expression follow: those in which it is evaluated,
 * but from the start of the axis. */
typedef struct {
    const expr *where; /* NULL for all the cases */
    uint32_t level;    /* the least at which `where` can be evaluated */
} followed_cases;

static bool adopt(query *q, question *asked, const expr *e, followed_cases followed, error *err);

static question *add_inner_question(query *q, question *asked, const domain_kind *kind, error *err)
{
    question *inner = add_question(q, kind, err);
    if (inner) inner->asker = asked->asker ? asked->asker : asked;
    return inner;
}

/* Each of the next three asks the question that fills an aggregate's table. */

static question *ask_in_layers(query *q, question *asked, expr_aggregate *a, error *err)
{
    const uint32_t n = q->plan.data->n;
    question *inner = add_inner_question(q, asked, &domain_layers, err);
    if (!inner) return NULL;
    const layer_reach reach = aggregate_reach(a, n);
    inner->span = reach_over(&reach, asked->span, n);
    const bool ok =
        layer_table_init(&inner->to, a, n, err) && adopt(q, inner, a->of, (followed_cases){0}, err);
    return ok ? inner : NULL;
}

static question *ask_for_total(query *q, question *asked, expr_aggregate *a, error *err)
{
    const domain_kind *kind = aggregates_range_over(asked->over->kind);
    question *inner = add_inner_question(q, asked, kind, err);
    if (!inner) return NULL;
    inner->span = domain_is_layered(kind) ? asked->span : inner->over->whole;
    if (domain_is_layered(kind) && aggregate_can_be_skipped(a)) inner->read_where = asked->where;
    uint64_t *dropped = &inner->asker->dropped_terms;
    if (!aggregator_init(&inner->to, a, inner->over, inner->span, dropped, err) ||
        !adopt(q, inner, a->where, (followed_cases){0}, err))
        return NULL;
    const followed_cases own = {a->where, inner->level};
    return adopt(q, inner, a->of, own, err) && adopt(q, inner, a->rank, own, err) ? inner : NULL;
}

static question *ask_for_running(query *q, question *asked, expr_aggregate *a,
                                 followed_cases followed, error *err)
{
    question *inner = add_inner_question(q, asked, asked->over->kind, err);
    if (!inner) return NULL;
    inner->span = inner->over->whole;
    if (a->facts->kind != AGGREGATE_NEXT) inner->span.last = asked->span.last;
    inner->where = followed.where;
    inner->level = followed.level;
    if (inner->where) expr_add_needs(inner->where, q->plan.data->n, &inner->needs);
    const bool ok = running_init(&inner->to, a, inner->over, inner->span, &q->running_bytes, err) &&
                    adopt(q, inner, a->of, followed, err);
    return ok ? inner : NULL;
}

/* Notes what an expression of the question needs, and asks for each of its aggregates. `e` may be
 * NULL. */
static bool adopt(query *q, question *asked, const expr *e, followed_cases followed, error *err)
{
    if (!e) return true;
    expr_add_needs(e, q->plan.data->n, &asked->needs);
    for (expr_aggregate *a = expr_aggregates(e); a; a = a->next) {
        const question *inner = aggregate_is_running(a)
                                    ? ask_for_running(q, asked, a, followed, err)
                                : a->facts->form == FORM_IN_LAYER ? ask_in_layers(q, asked, a, err)
                                                                  : ask_for_total(q, asked, a, err);
        if (!inner) return false;
        asked->level = MAX(asked->level, plan_level_after(asked, inner));
    }
    return true;
}

/* Adopts the question's condition, and its terms, which are the query's expressions from `first`
 * on. A running function evaluates the condition outside the span too, so the condition's own
 * aggregates must then cover the whole axis. */
static bool adopt_all(query *q, question *asked, size_t first, error *err)
{
    const range span = asked->span;
    for (size_t i = first; i < q->expression_count; i++)
        if (expr_has_running_function(q->expressions[i])) asked->span = asked->over->whole;
    bool ok = adopt(q, asked, asked->where, (followed_cases){0}, err);
    asked->span = span;
    const followed_cases selected = {asked->where, asked->level};
    for (size_t i = first; ok && i < q->expression_count; i++)
        ok = adopt(q, asked, q->expressions[i], selected, err);
    return ok;
}

static bool compile(query *q, question *asked, const query_term *term,
                    const definition_list *definitions, error *err)
{
    if (!term->text) return true;
    if (!memory_reserve(&q->expressions, &q->expression_capacity, q->expression_count + 1,
                        sizeof(void *), err))
        return false;
    const expr_vocabulary *names = &asked->over->names;
    expr *e = term->is_condition ? expr_parse_condition(term->text, names, definitions, err)
                                 : expr_parse_with(term->text, names, definitions, err);
    if (!e) return term->option ? FAIL_IN(err, "%s", term->option) : false;
    q->expressions[q->expression_count++] = e;
    *term->compiled = e;
    if (q->request) request_note_reading(q->request, term->text, e);
    return true;
}

const question *query_ask(query *q, const question_spec *spec, error *err)
{
    const domain_kind *kind = spec->over ? spec->over : scope_domain(q->scope, q->plan.data);
    const char *where = spec->over ? spec->where : q->scope->where;
    question *asked = add_question(q, kind, err);
    if (!asked) return NULL;
    asked->to = spec->to;
    const definition_list *own = spec->definitions ? spec->definitions : &q->scope->definitions;
    const char *where_option = spec->where_option ? spec->where_option : "--where";
    bool ok = compile(q, asked, &(query_term){where, &asked->where, where_option, true}, own, err);
    const size_t first_term = q->expression_count;
    for (size_t i = 0; ok && i < MOST_QUERY_TERMS; i++)
        ok = compile(q, asked, &spec->terms[i], own, err);
    if (!ok || !adopt_all(q, asked, first_term, err)) return NULL;
    /* Only now, since its aggregates need not wait. */
    if (spec->after) asked->level = MAX(asked->level, spec->after->level + 1);
    return asked;
}

query *query_of(const request *r, source *data, const case_scope *scope, const question_spec *spec,
                error *err)
{
    query *q = query_open(r, data, scope, err);
    if (!q || query_ask(q, spec, err)) return q;
    query_close(q);
    return NULL;
}

bool query_needs_families(const query *q)
{
    return plan_needs_families(&q->plan);
}

static domain_use use_of(const query *q, const domain_kind *kind)
{
    bool has_own = false, has_other = false;
    for (const question *asked = q->plan.questions; asked; asked = asked->next)
        *(asked->over->kind == kind ? &has_own : &has_other) = true;
    if (!has_own) return DOMAIN_UNUSED;
    return has_other ? DOMAIN_AMONG_OTHERS : DOMAIN_ALONE;
}

/* Warns of the options that no question has a use for. */
static void review_scope(const query *q)
{
    for (domain_id id = 0; id < DOMAINS; id++) {
        const domain_kind *kind = domain_kinds[id];
        if (kind->review) kind->review(q->request, q->scope, use_of(q, kind));
    }
    if (!query_needs_families(q))
        request_unused(q->request, &q->scope->threshold, "unless an expression has high or low");
}

bool query_run(query *q, error *err)
{
    if (q->request) review_scope(q);
    return plan_run(&q->plan, err);
}

scope_text query_describe(const query *q)
{
    const char *where = q->scope->where;
    scope_text result;
    snprintf(result.text, sizeof result.text, "%s%s%s", query_domain(q)->extent.text,
             where ? ", where " : "", where ? where : "");
    return result;
}
