/* The proved columns. Those with one c take the place of a layer, from c = 0 on. */
#include "analysis/query/domain.h"

#include "common/system/memory.h"

#include <stdlib.h>

enum { FIRST_ROW = 2 };

/* The names that follow the rows. */
enum { ENDS, PERIOD, START_B, LAST_B, FACTS };

static void add_fact(expr_vocabulary *names, const char *name, const char *help)
{
    vocabulary_add(names, name, EXPR_WHOLE, INT32_MAX, help)->may_be_missing = true;
}

static void add_names(expr_vocabulary *names, uint32_t rows, uint32_t max_c)
{
    vocabulary_add_rows(names, (range){FIRST_ROW, rows - 1}, rows, max_c);
    names->variables[0].help = "the lengths of the rows below the second, also r3, r4, ...";
    names->key_count = names->count;
    vocabulary_add(names, "ends", EXPR_CONDITION, 1, "whether it has finitely many positions");
    add_fact(names, "period", "the least period of a - b in b, if it does not end");
    add_fact(names, "start_b", "the first b from which that period holds");
    add_fact(names, "last_b", "the b of its last position, if it ends and has one");
    names->shown_count = names->count;
}

typedef uint32_t block_values[MOST_LOWER_ROWS + FACTS][EXPR_BLOCK];

static bool set_case(block_values values, size_t i, const proved_column *c, uint32_t lower_count,
                     error *err)
{
    const uint64_t facts[FACTS] = {[ENDS] = c->ends,
                                   [PERIOD] = c->ends ? NEVER : c->period,
                                   [START_B] = c->ends ? NEVER : c->start_b,
                                   [LAST_B] = c->ends ? c->last_b : NEVER};
    for (uint32_t r = 0; r < lower_count; r++)
        values[r][i] = c->lower.length[r];
    for (size_t f = 0; f < FACTS; f++) {
        if (facts[f] != NEVER && facts[f] > INT32_MAX)
            return FAIL(err, "at c = %u, b passes 2^31, which is more than a name can hold",
                        c->lower.length[0]);
        values[lower_count + f][i] = facts[f] == NEVER ? EXPR_MISSING : (uint32_t)facts[f];
    }
    return true;
}

/* The columns share their c. */
static bool give_columns(const proved_column *columns, size_t count, uint32_t lower_count,
                         const case_consumer *to, error *err)
{
    block_values values;
    expr_block block = {.a = columns->lower.length[0]};
    for (uint32_t v = 0; v < lower_count + FACTS; v++)
        block.columns[v] = values[v];
    void *state = memory_array(1, to->state_size, err);
    bool ok = state != NULL;
    for (size_t first = 0; ok && first < count; first += EXPR_BLOCK) {
        block.count = MIN(count - first, EXPR_BLOCK);
        for (size_t i = 0; ok && i < block.count; i++)
            ok = set_case(values, i, &columns[first + i], lower_count, err);
        ok = ok && to->add(to->context, state, &block, err);
    }
    ok = ok && to->end(to->context, state, block.a, err);
    if (state && to->release) to->release(state);
    free(state);
    return ok;
}

static bool scan(source *data, range third_rows, const case_consumer *to, error *err)
{
    column_proof p;
    bool ok = source_prove(data, third_rows.last, third_rows.last, &p, err);
    for (size_t first = 0, end = 0; ok && first < p.count; first = end) {
        while (end < p.count && p.columns[end].lower.length[0] == p.columns[first].lower.length[0])
            end++;
        ok = give_columns(p.columns + first, end - first, p.rows - FIRST_ROW, to, err);
    }
    proof_clear(&p);
    return ok;
}

const domain domain_columns = {
    .name = "columns",
    .one_case = "all the P-positions that share the rows below the second",
    .advice = "A column spans all a and b, so it has neither of them, and no layer.",
    .least_rows = FIRST_ROW + 1,
    .first_row = FIRST_ROW,
    .is_proved = true,
    .add_names = add_names,
    .scan = scan,
};
