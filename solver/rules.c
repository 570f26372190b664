#include "solver/rules.h"

#include <stdio.h>

bool rules_next_move(const position *p, square *move)
{
    if (move->row == 0) *move = (square){1, 1};
    if (++move->column > p->length[move->row - 1]) *move = (square){move->row + 1, 1};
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
    double count = 1;
    for (uint32_t i = 1; i <= rows; i++)
        count = count * (n + i) / i;
    return count;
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

position_text position_to_text(const position *p)
{
    position_text result = {"("};
    size_t used = 1;
    for (uint32_t r = 0; r < p->rows; r++)
        used += (size_t)snprintf(result.text + used, sizeof result.text - used, "%u%s",
                                 p->length[r], r + 1 < p->rows ? ", " : ")");
    return result;
}
