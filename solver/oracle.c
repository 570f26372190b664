#include "solver/oracle.h"

#include "common/memory.h"
#include "solver/rules.h"

#include <stdlib.h>

typedef struct {
    uint32_t n;
    size_t *before; /* [r][x]: the ways to fill the rows from r down with row r shorter than x */
    bool *losing;   /* by lexicographic rank */
} oracle;

static size_t rank_of(const oracle *o, const position *p)
{
    size_t rank = 0;
    for (uint32_t r = 0; r < p->rows; r++)
        rank += o->before[r * (o->n + 1) + p->length[r]];
    return rank;
}

static bool can_move_to_losing(const oracle *o, const position *p)
{
    for (square move = {0}; rules_next_move(p, &move);) {
        const position after = rules_play(p, move);
        if (o->losing[rank_of(o, &after)]) return true;
    }
    return false;
}

/* Every move leads to a position that is earlier in lexicographic order, and so is known. */
static bool solve_layer(const oracle *o, uint32_t rows, uint32_t a, const consumer *to, error *err)
{
    chunk_buffer found = {0};
    position p = {.rows = rows, .length = {a}};
    bool ok = true;
    do {
        if (can_move_to_losing(o, &p)) continue;
        o->losing[rank_of(o, &p)] = true;
        ok = chunk_buffer_push(&found, rows, p.length, err);
    } while (ok && rules_next_position(&p, 1));

    open_layers layer = {0};
    ok = ok && open_layers_init(&layer, to, a, a, err) &&
         open_layers_add(&layer, &found.view, err) && open_layers_end(&layer, err);
    open_layers_clear(&layer);
    chunk_buffer_clear(&found);
    return ok;
}

bool oracle_run(uint32_t rows, uint32_t n, const consumer *to, error *err)
{
    const double positions = rules_count_positions(rows, n);
    if (positions > ORACLE_MAX_POSITIONS)
        return FAIL(err, "the oracle takes at most %.0e positions, and this board has %.1e",
                    ORACLE_MAX_POSITIONS, positions);
    oracle o = {.n = n};
    o.before = memory_array((size_t)rows * (n + 1), sizeof *o.before, err);
    o.losing = memory_array((size_t)positions, sizeof *o.losing, err);
    bool ok = o.before && o.losing;
    for (uint32_t r = 0; ok && r < rows; r++)
        for (uint32_t x = 1; x <= n; x++)
            o.before[r * (n + 1) + x] = (size_t)rules_count_positions(rows - r, x - 1);
    for (uint32_t a = 1; ok && a <= n; a++)
        ok = solve_layer(&o, rows, a, to, err);
    free(o.before);
    free(o.losing);
    return ok;
}
