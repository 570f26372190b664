/* Every triple of a layer, with the P-position that extends it, if one does. With another number of
 * rows, a "triple" is all the rows but the last. */
#include "analysis/query/domain.h"
#include "analysis/query/domains/prefixes.h"

static bool open_triples(domain *d, const case_scope *scope, error *err)
{
    const uint32_t rows = d->data->rows, n = d->data->n;
    expr_vocabulary *names = &d->names;
    if (!domain_open_layers(d, scope, 3, err)) return false;
    vocabulary_add_rows(names, (range){0, rows - 2}, rows, n);
    vocabulary_add(names, NAME_COLUMN, "extends", EXPR_CONDITION, 1,
                   "whether some last row makes it a P-position");
    vocabulary_add_rows(names, (range){rows - 1, rows - 1}, rows, n);
    names->variables[rows].may_be_missing = true;
    names->variables[rows].help = "that last row, if there is one";
    names->key_count = rows - 1;
    names->shown_count = rows;
    d->response = text_format("extends");
    return true;
}

static bool from_positions(void *cursor, uint32_t rows, uint32_t a, const chunk *positions,
                           const case_consumer *to, void *state, error *err)
{
    const prefix_layer layer = {.rows = rows - 1, .has_extension = true, .a = a};
    return prefixes_give(cursor, layer, positions, to, state, err);
}

static double count_triples(uint32_t rows, uint32_t a)
{
    return rules_count_positions(rows - 1, a);
}

const domain_kind domain_triples = {
    .name = "triples",
    .one_case = "any lengths for all the rows but the last",
    .axis = &axis_of_layers,
    .open = open_triples,
    .cursor_size = sizeof(prefix_cursor),
    .from_positions = from_positions,
    .count_to = count_triples,
};
