#include "solver/columns/program.h"

#include "common/system/memory.h"

#include <stdlib.h>

typedef struct {
    column_program *program;
    const shape *columns;
    size_t first_slot[MOST_LOWER_ROWS];
} compiler;

/* A chain is told from the others that are in use by the rows below its own. */
static uint32_t slot_of(const compiler *c, const position *lower, uint32_t row)
{
    return (uint32_t)(c->first_slot[row] + shape_rank(c->columns, lower, row + 1));
}

static bool emit(column_program *p, instruction next, error *err)
{
    if (!memory_reserve(&p->items, &p->capacity, p->count + 1, sizeof next, err)) return false;
    p->items[p->count++] = next;
    return true;
}

/* Starts the chains of `row` that start at its present length. The rows below it are empty. */
static bool start_chains(const compiler *c, position lower, uint32_t row, error *err)
{
    const uint32_t length = lower.length[row];
    if (length == 0)
        return emit(c->program, (instruction){COPY_SLOT, {slot_of(c, &lower, row), EMPTY_SLOT}},
                    err);
    if (row + 1 == c->columns->bound.rows || length > c->columns->bound.length[row + 1])
        return true;
    lower.length[row + 1] = length;
    do {
        const position cut = position_cut(lower, row + 1, length - 1);
        if (!emit(c->program,
                  (instruction){COPY_SLOT, {slot_of(c, &lower, row), slot_of(c, &cut, row)}}, err))
            return false;
    } while (shape_next(c->columns, &lower, row + 2));
    return true;
}

bool program_init(column_program *p, const shape *s, error *err)
{
    *p = (column_program){.slot_count = EMPTY_SLOT + 1};
    compiler c = {p, s};
    for (uint32_t r = 0; r < s->bound.rows; r++) {
        c.first_slot[r] = p->slot_count;
        p->slot_count += shape_ways(s, r + 1);
    }
    position lower = {.rows = MOST_LOWER_ROWS};
    uint32_t column = 0;
    do {
        instruction take = {column++};
        for (uint32_t r = 0; r < s->bound.rows; r++) {
            const bool below_are_empty = r + 1 == s->bound.rows || lower.length[r + 1] == 0;
            if (below_are_empty && !start_chains(&c, lower, r, err)) return false;
            take.slots[r] = slot_of(&c, &lower, r);
        }
        if (!emit(p, take, err)) return false;
    } while (shape_next(s, &lower, 0));
    return true;
}

void program_clear(column_program *p)
{
    free(p->items);
    *p = (column_program){0};
}
