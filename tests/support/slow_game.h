/* The game, solved by trying every move, for the slow evaluator. */
#ifndef TESTS_SUPPORT_SLOW_GAME_H
#define TESTS_SUPPORT_SLOW_GAME_H

#include "analysis/query/domain.h"

enum { SLOW_MOST_ROWS = 5, SLOW_MOST_N = 25 };

typedef struct {
    uint32_t length[SLOW_MOST_ROWS]; /* EXPR_MISSING for the last row of a triple that has none */
} slow_case;

typedef struct {
    uint32_t rows, n;
    bool *is_p;                /* by the lengths, as digits in base n + 1 */
    slow_case *cases[DOMAINS]; /* in lexicographic order */
    size_t count[DOMAINS];
} slow_game;

slow_game slow_game_solve(uint32_t rows, uint32_t n);
void slow_game_clear(slow_game *g);

bool slow_is_p(const slow_game *g, const slow_case *c);

#endif
