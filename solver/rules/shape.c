#include "solver/rules/shape.h"

#include "common/system/memory.h"

#include <stdlib.h>

double shape_count(const position *bound, uint32_t first)
{
    double ways[MAX_ROWS] = {0};
    if (first == bound->rows) return 1;
    for (uint32_t length = 0; length <= bound->length[first]; length++)
        for (uint32_t r = bound->rows; r-- > first;)
            if (length <= bound->length[r]) ways[r] += r + 1 < bound->rows ? ways[r + 1] : 1;
    return ways[first];
}

bool shape_init(shape *s, const position *bound, error *err)
{
    const size_t width = bound->length[0] + 2;
    *s = (shape){*bound, memory_array(bound->rows * width, sizeof *s->terms, err)};
    for (uint32_t r = bound->rows; s->terms && r-- > 0;) {
        size_t *terms = s->terms + r * width;
        for (uint32_t length = 0; length + 1 < width; length++) {
            const size_t below = r + 1 < bound->rows ? shape_rank_term(s, r + 1, length + 1) : 1;
            terms[length + 1] = terms[length] + (length <= bound->length[r] ? below : 0);
        }
    }
    return s->terms != NULL;
}

void shape_clear(shape *s)
{
    free(s->terms);
    s->terms = NULL;
}

size_t shape_rank_when_cut(const shape *s, const position *p, uint32_t first, uint32_t length)
{
    size_t rank = 0;
    for (uint32_t r = first; r < s->bound.rows; r++)
        rank += shape_rank_term(s, r, MIN(p->length[r], length));
    return rank;
}

size_t shape_rank(const shape *s, const position *p, uint32_t first)
{
    return shape_rank_when_cut(s, p, first, UINT32_MAX);
}

size_t shape_ways(const shape *s, uint32_t first)
{
    return first < s->bound.rows ? shape_rank_term(s, first, s->bound.length[0] + 1) : 1;
}

bool shape_next(const shape *s, position *p, uint32_t first)
{
    for (uint32_t r = s->bound.rows; r-- > first;) {
        if (p->length[r] == s->bound.length[r] || (r > 0 && p->length[r] == p->length[r - 1]))
            continue;
        p->length[r]++;
        while (++r < s->bound.rows)
            p->length[r] = 0;
        return true;
    }
    return false;
}

position position_cut(position p, uint32_t first, uint32_t length)
{
    for (uint32_t r = first; r < p.rows; r++)
        p.length[r] = MIN(p.length[r], length);
    return p;
}
