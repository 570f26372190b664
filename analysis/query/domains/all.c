/* Every position of a layer, whether P or not. */
#include "analysis/query/domain.h"
#include "analysis/query/domains/prefixes.h"

static bool open_all(domain *d, const case_scope *scope, error *err)
{
    const uint32_t rows = d->data->rows;
    if (!domain_open_layers(d, scope, 1, err)) return false;
    vocabulary_add_rows(&d->names, (range){0, rows - 1}, rows, d->data->n);
    vocabulary_add(&d->names, NAME_COLUMN, "is_p", EXPR_CONDITION, 1, "whether it is a P-position");
    d->names.key_count = rows;
    d->names.shown_count = rows + 1;
    d->names.cases_are_positions = true;
    return true;
}

static bool from_positions(void *cursor, uint32_t rows, uint32_t a, const chunk *positions,
                           const case_consumer *to, void *state, error *err)
{
    const prefix_layer layer = {.rows = rows, .a = a};
    return prefixes_give(cursor, layer, positions, to, state, err);
}

const domain_kind domain_all = {
    .name = "all",
    .one_case = "any position",
    .axis = &axis_of_layers,
    .open = open_all,
    .cursor_size = sizeof(prefix_cursor),
    .from_positions = from_positions,
    .count_to = rules_count_positions,
};
