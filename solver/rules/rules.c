#include "solver/rules/rules.h"

#include "common/binomial.h"
#include "common/system/memory.h"

#include <stdio.h>
#include <stdlib.h>

bool rules_next_move(const position *p, square *move)
{
    if (move->row == 0) *move = (square){1, 1};
    move->column++;
    if (move->column > p->length[move->row - 1]) *move = (square){move->row + 1, 1};
    return move->row <= p->rows && p->length[move->row - 1] > 0;
}

position rules_play(const position *p, square move)
{
    position after = *p;
    for (uint32_t r = move.row - 1; r < p->rows; r++)
        after.length[r] = MIN(p->length[r], move.column - 1);
    return after;
}

bool rules_next_position(position *p, uint32_t fixed)
{
    for (uint32_t r = p->rows; r-- > fixed;) {
        if (p->length[r] < p->length[r - 1]) {
            p->length[r]++;
            return true;
        }
        p->length[r] = 0;
    }
    return false;
}

double rules_count_positions(uint32_t rows, uint32_t n)
{
    return binomial(n + rows, rows);
}

bool position_ranks_init(position_ranks *ranks, uint32_t rows, uint32_t n, error *err)
{
    const size_t width = (size_t)n + 1;
    *ranks = (position_ranks){rows, n, memory_array(rows * width, sizeof(size_t), err)};
    for (uint32_t r = rows; ranks->terms && r-- > 0;) {
        size_t *terms = ranks->terms + r * width;
        for (size_t x = 1; x <= n; x++)
            terms[x] = terms[x - 1] + (r + 1 == rows ? 1 : terms[width + x]);
    }
    return ranks->terms != NULL;
}

void position_ranks_clear(position_ranks *ranks)
{
    free(ranks->terms);
    ranks->terms = NULL;
}

int position_compare(const position *p, const position *q)
{
    for (uint32_t r = 0; r < p->rows; r++)
        if (p->length[r] != q->length[r]) return p->length[r] < q->length[r] ? -1 : 1;
    return 0;
}

position position_at(const chunk *positions, size_t i)
{
    position p = {.rows = positions->rows};
    for (uint32_t r = 0; r < p.rows; r++)
        p.length[r] = positions->length[r][i];
    return p;
}

bool position_is_among(const position *p, const chunk *sorted)
{
    for (size_t low = 0, high = sorted->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        uint32_t r = 1;
        while (r < p->rows && sorted->length[r][middle] == p->length[r])
            r++;
        if (r == p->rows) return true;
        if (sorted->length[r][middle] < p->length[r])
            low = middle + 1;
        else
            high = middle;
    }
    return false;
}

position_text position_to_text(const position *p)
{
    position_text result = {"("};
    size_t used = 1;
    for (uint32_t r = 0; r < p->rows; r++)
        used += (size_t)snprintf(result.text + used, sizeof result.text - used, "%u%s",
                                 p->length[r], r + 1 < p->rows ? ", " : ")");
    return result;
}
