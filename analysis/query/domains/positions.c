/* The P-positions. Their blocks point into the source's own chunks, so nothing is copied. */
#include "analysis/query/domain.h"

static bool open_positions(domain *d, const case_scope *scope, error *err)
{
    const uint32_t rows = d->data->rows;
    if (!domain_open_layers(d, scope, 1, err)) return false;
    vocabulary_add_rows(&d->names, (range){0, rows - 1}, rows, d->data->n);
    d->names.cases_are_positions = true;
    d->names.key_count = rows;
    d->names.shown_count = rows;
    if (d->data->store->kind != SOURCE_CSV)
        d->names.advice =
            "For other names, see --over triples and --over all, and `chomp help expressions`.";
    return true;
}

static bool from_positions(void *cursor, uint32_t rows, uint32_t a, const chunk *positions,
                           const case_consumer *to, void *state, error *err)
{
    (void)cursor;
    for (size_t first = 0; positions && first < positions->count; first += EXPR_BLOCK) {
        expr_block block = {.count = MIN(positions->count - first, EXPR_BLOCK), .a = a};
        for (uint32_t r = 0; r < rows; r++)
            block.columns[r] = positions->length[r] + first;
        if (!to->add(to->context, state, &block, err)) return false;
    }
    return true;
}

const domain_kind domain_positions = {
    .name = "positions",
    .one_case = "a P-position",
    .axis = &axis_of_layers,
    .takes_subset = true,
    .open = open_positions,
    .from_positions = from_positions,
};
