#include "analysis/query/triples.h"

triple_walk triples_walk(triple_cursor *cursor, uint32_t rows, uint32_t a, const chunk *positions)
{
    if (cursor->next.rows == 0) cursor->next = (position){.rows = rows - 1, .length = {a}};
    return (triple_walk){.cursor = cursor, .positions = positions};
}

static bool has_more(const triple_walk *walk)
{
    return !walk->cursor->finished && (!walk->positions || walk->used < walk->positions->count);
}

/* Whether the next position differs from the cursor only in the triple's last row, and below. */
static bool in_current_run(const triple_walk *walk)
{
    const position *next = &walk->cursor->next;
    for (uint32_t r = next->rows - 1; r-- > 1;)
        if (walk->positions->length[r][walk->used] != next->length[r]) return false;
    return true;
}

/* Adds triples that differ only in their last row. */
static void add_run(triple_walk *walk, selection *room)
{
    position *next = &walk->cursor->next;
    const uint32_t last = next->rows - 1, first = next->length[last];
    const size_t at = room->kept.count;
    uint32_t count = MIN(next->length[last - 1] + 1 - first, (uint32_t)(EXPR_BLOCK - at));
    uint32_t *extends = room->storage[last + 1] + at;
    for (uint32_t i = 0; i < count; i++)
        extends[i] = 0;
    while (walk->positions && has_more(walk) && in_current_run(walk)) {
        const uint32_t value = walk->positions->length[last][walk->used];
        if (value >= first + count) break;
        if (value >= first) extends[value - first] = 1;
        /* The next chunk may have more of this run. */
        if (++walk->used == walk->positions->count) count = MAX(value + 1, first) - first;
    }
    if (count == 0) return;
    for (uint32_t r = 0; r <= last; r++)
        for (uint32_t i = 0, from = next->length[r], rise = r == last; i < count; i++)
            room->storage[r][at + i] = from + rise * i;
    room->kept.count += count;
    next->length[last] += count - 1;
    walk->cursor->finished = !rules_next_position(next, 1);
}

bool triples_next(triple_walk *walk, selection *room)
{
    room->kept = (expr_block){0};
    for (uint32_t r = 0; r <= walk->cursor->next.rows; r++)
        room->kept.columns[r] = room->storage[r];
    while (has_more(walk) && room->kept.count < EXPR_BLOCK)
        add_run(walk, room);
    return room->kept.count > 0;
}
