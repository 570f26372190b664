#include "analysis/query/domain.h"

static void add_names(expr_vocabulary *names, uint32_t rows, uint32_t n)
{
    vocabulary_add_rows(names, (range){0, rows - 1}, rows, n);
    names->cases_are_positions = true;
    names->key_count = names->shown_count = rows;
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

const domain domain_positions = {
    .name = "positions",
    .one_case = "a P-position",
    .advice = "For other names, see --over triples and --over all, and `chomp help expressions`.",
    .least_rows = 1,
    .takes_subset = true,
    .add_names = add_names,
    .from_positions = from_positions,
};
