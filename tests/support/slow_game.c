#include "tests/support/slow_game.h"

#include "tests/support/support.h"

static size_t index_of(const slow_game *g, const slow_case *c)
{
    size_t index = 0;
    for (uint32_t r = 0; r < g->rows; r++)
        index = index * (g->n + 1) + c->length[r];
    return index;
}

bool slow_is_p(const slow_game *g, const slow_case *c)
{
    return g->is_p[index_of(g, c)];
}

static bool has_winning_move(const slow_game *g, const slow_case *c)
{
    for (uint32_t row = 0; row < g->rows; row++) {
        for (uint32_t left = row == 0; left < c->length[row]; left++) {
            slow_case after = *c;
            for (uint32_t r = row; r < g->rows; r++)
                after.length[r] = MIN(after.length[r], left);
            if (slow_is_p(g, &after)) return true;
        }
    }
    return false;
}

/* Every move leads to a position that is earlier in this order. */
static void solve_from(slow_game *g, slow_case c, uint32_t row)
{
    const uint32_t last = g->rows - 1;
    uint32_t extension = EXPR_MISSING;
    for (c.length[row] = 0; c.length[row] <= c.length[row - 1]; c.length[row]++) {
        if (row < last) {
            solve_from(g, c, row + 1);
        } else if (!has_winning_move(g, &c)) {
            g->is_p[index_of(g, &c)] = true;
            g->cases[OVER_positions][g->count[OVER_positions]++] = c;
            extension = c.length[last];
        }
    }
    c.length[last] = extension;
    if (row == last) g->cases[OVER_triples][g->count[OVER_triples]++] = c;
}

slow_game slow_game_solve(uint32_t rows, uint32_t n)
{
    assert_between(rows, 3, SLOW_MOST_ROWS);
    assert_between(n, 1, SLOW_MOST_N);
    const size_t prefixes = (size_t)pow(n + 1, rows - 1);
    slow_game g = {rows, n, calloc(prefixes * (n + 1), sizeof(bool))};
    REQUIRE(g.is_p, "out of memory");
    for (domain_id id = 0; id < DOMAINS; id++) {
        g.cases[id] = calloc(prefixes, sizeof(slow_case));
        REQUIRE(g.cases[id], "out of memory");
    }
    for (uint32_t a = 1; a <= n; a++) {
        g.cases[OVER_layers][g.count[OVER_layers]++] = (slow_case){{a}};
        solve_from(&g, (slow_case){{a}}, 1);
    }
    return g;
}

void slow_game_clear(slow_game *g)
{
    free(g->is_p);
    for (domain_id id = 0; id < DOMAINS; id++)
        free(g->cases[id]);
}
