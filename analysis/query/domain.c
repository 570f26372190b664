#include "analysis/query/domain.h"

#include "analysis/query/world.h"
#include "common/invariant.h"
#include "common/system/memory.h"

#include <stdlib.h>

#define LIST(name) &domain_##name,
const domain_kind *const domain_kinds[DOMAINS] = {EACH_DOMAIN(LIST)};

const domain_axis axis_of_layers = {"a", "n", "layers"};

bool scope_prepare(request *r, case_scope *scope, error *err)
{
    for (domain_id id = 0; id < DOMAINS; id++)
        if (domain_kinds[id]->prepare && !domain_kinds[id]->prepare(r, scope, err)) return false;
    return true;
}

bool scope_has_usual_domain(const case_scope *scope)
{
    return scope->over == OVER_positions;
}

const domain_kind *scope_domain(const case_scope *scope, const source *data)
{
    const bool takes_records = scope_has_usual_domain(scope) && data->store->records;
    return takes_records ? &domain_records : domain_kinds[scope->over];
}

domain *domain_open(const domain_kind *kind, source *data, const case_scope *scope, error *err)
{
    domain *d = memory_array(1, sizeof *d, err);
    if (!d) return NULL;
    d->kind = kind;
    d->data = data;
    if (!kind->open(d, scope, err)) {
        domain_close(d);
        return NULL;
    }
    if (d->whole.last == 0) d->whole = d->span;
    if (domain_is_layered(kind)) world_add_names(&d->names, data->rows, data->n);
    INVARIANT(d->names.key_count >= 1 && d->names.variables[0].kind == NAME_COLUMN);
    INVARIANT(d->standing && d->worth && *d->extent.text);
    return d;
}

void domain_close(domain *d)
{
    if (d && d->kind->close) d->kind->close(d);
    free(d);
}

bool domain_refuse_empty(const domain *d, const char *more, error *err)
{
    return FAIL_SHORT(err, "no case %s is both selected and defined%s", d->extent.text, more);
}

bool domain_open_layers(domain *d, const case_scope *scope, uint32_t least_rows, error *err)
{
    if (scope->lacks_source)
        return FAIL(err, "%s need a source, such as -n 100; --max-c is one only over columns",
                    d->kind->name);
    d->whole = (range){1, d->data->n};
    d->span = VALUE_OR(scope->range, d->whole);
    if (!source_clip(d->data, &d->span, err) ||
        !source_require_rows(d->data, least_rows, MAX_ROWS, err))
        return false;
    d->extent = d->span.first > 1
                    ? text_format("from a = %u up to n = %u", d->span.first, d->span.last)
                    : text_format("up to n = %u", d->span.last);
    d->standing = "observed";
    d->worth = "This is observed, not proved.";
    d->response = text_format("%s", row_name_of(d->data->rows - 1, d->data->rows).text);
    const source_kind kind = d->data->store->kind;
    d->names.advice = kind == SOURCE_CSV || kind == SOURCE_SUMMARY
                          ? "For the names in the file's own header, add --over records."
                          : "`chomp help expressions` explains them.";
    return true;
}

expr_variable *vocabulary_add(expr_vocabulary *names, name_kind kind, const char *name,
                              expr_type type, double bound, const char *help)
{
    INVARIANT(names->count < EXPR_MOST_VARIABLES);
    size_t index = 0;
    for (size_t i = 0; i < names->count; i++)
        index += names->variables[i].kind == kind;
    expr_variable *v = &names->variables[names->count++];
    *v = (expr_variable){.type = type, .bound = bound, .kind = kind, .index = index, .help = help};
    snprintf(v->name, sizeof v->name, "%.*s", (int)sizeof v->name - 1, name);
    return v;
}

void vocabulary_set_ordinal(expr_vocabulary *names, size_t index, double most)
{
    names->ordinal =
        (expr_variable){.type = EXPR_WHOLE, .bound = most, .kind = NAME_COLUMN, .index = index};
}

/* Both "b" and "r2" name the second row. */
void vocabulary_add_rows(expr_vocabulary *names, range which, uint32_t rows, uint32_t n)
{
    for (uint32_t r = which.first; r <= which.last; r++) {
        const char *help = r == which.first ? "the lengths of the rows, also r1, r2, ..." : NULL;
        expr_variable *v =
            vocabulary_add(names, NAME_COLUMN, row_name_of(r, rows).text, EXPR_WHOLE, n, help);
        snprintf(v->alias, sizeof v->alias, "%s", row_name_of(r, MAX_ROWS).text);
        v->is_layer = r == 0;
        v->is_length = true;
    }
}
