/* A *shape* is all the positions that fit within one. No move leaves it. */
#ifndef SOLVER_RULES_SHAPE_H
#define SOLVER_RULES_SHAPE_H

#include "solver/rules/rules.h"

typedef struct {
    position bound;
    size_t *terms;
} shape;

/* How many ways there are to fill its rows from `first` down; with all of them empty among them. */
double shape_count(const position *bound, uint32_t first);

/* The count must fit in memory. Clear it even after a failure. */
bool shape_init(shape *s, const position *bound, error *err);
void shape_clear(shape *s);

/* The ways to fill the rows from `row` down, with that one shorter than `length`. */
static inline size_t shape_rank_term(const shape *s, uint32_t row, uint32_t length)
{
    return s->terms[(size_t)row * (s->bound.length[0] + 2) + length];
}

/* Numbers the ways to fill the rows from `first` down, in lexicographic order. */
size_t shape_rank(const shape *s, const position *p, uint32_t first);
size_t shape_rank_when_cut(const shape *s, const position *p, uint32_t first, uint32_t length);
size_t shape_ways(const shape *s, uint32_t first);

/* Steps in that order, changing only the rows from `first` down. */
bool shape_next(const shape *s, position *p, uint32_t first);

/* With no row from `first` down longer than `length`. */
position position_cut(position p, uint32_t first, uint32_t length);

#endif
