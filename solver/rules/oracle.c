#include "solver/rules/oracle.h"

#include "common/system/memory.h"
#include "solver/rules/rules.h"

#include <stdlib.h>

typedef struct {
    position_ranks ranks;
    bool *losing; /* by rank */
} oracle;

static bool can_move_to_losing(const oracle *o, const position *p)
{
    for (square move = {0}; rules_next_move(p, &move);) {
        const position after = rules_play(p, move);
        if (o->losing[position_rank(&o->ranks, after.length)]) return true;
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
        o->losing[position_rank(&o->ranks, p.length)] = true;
        ok = chunk_buffer_push(&found, rows, p.length, err);
    } while (ok && rules_next_position(&p, 1));

    ok = ok && consumer_give_layer(to, a, &found.view, err);
    chunk_buffer_clear(&found);
    return ok;
}

bool oracle_run(uint32_t rows, uint32_t n, const consumer *to, error *err)
{
    const double positions = rules_count_positions(rows, n);
    if (positions > ORACLE_MAX_POSITIONS)
        return FAIL(err, "the oracle takes at most %.0e positions, and this board has %.1e",
                    ORACLE_MAX_POSITIONS, positions);
    oracle o = {.losing = memory_array((size_t)positions, sizeof(bool), err)};
    bool ok = o.losing && position_ranks_init(&o.ranks, rows, n, err);
    for (uint32_t a = 1; ok && a <= n; a++)
        ok = solve_layer(&o, rows, a, to, err);
    position_ranks_clear(&o.ranks);
    free(o.losing);
    return ok;
}
