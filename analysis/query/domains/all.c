/* Every position of a layer, whether P or not. */
#include "analysis/query/domain.h"
#include "solver/rules/rules.h"

/* How far a layer has been listed. */
typedef struct {
    position next;
    bool finished;
} listing;

/* The P-position that is due next, if there is one. */
typedef struct {
    const chunk *positions;
    size_t used;
} due;

static bool is_in_run(const due *p, const position *next)
{
    if (!p->positions || p->used == p->positions->count) return false;
    for (uint32_t r = 1; r + 1 < next->rows; r++)
        if (p->positions->length[r][p->used] != next->length[r]) return false;
    return true;
}

/* Adds positions that differ only in their last row, up to the P-position if it is among them. */
static void add_run(listing *l, due *p, selection *room)
{
    position *next = &l->next;
    const uint32_t last = next->rows - 1, first = next->length[last];
    const size_t at = room->kept.count;
    const uint32_t longest = last > 0 ? next->length[last - 1] : first;
    const uint32_t loses_at = is_in_run(p, next) ? p->positions->length[last][p->used] : UINT32_MAX;
    const uint32_t count = MIN(MIN(longest, loses_at) + 1 - first, (uint32_t)(EXPR_BLOCK - at));
    for (uint32_t r = 0; r <= last; r++)
        for (uint32_t i = 0, from = next->length[r], rise = r == last; i < count; i++)
            room->storage[r][at + i] = from + rise * i;
    for (uint32_t i = 0; i < count; i++)
        room->storage[last + 1][at + i] = first + i == loses_at;
    room->kept.count += count;
    next->length[last] += count - 1;
    p->used += next->length[last] == loses_at;
    l->finished = !rules_next_position(next, 1);
}

static bool has_more(const listing *l, const due *p)
{
    return !l->finished && (!p->positions || p->used < p->positions->count);
}

static bool from_positions(void *cursor, uint32_t rows, uint32_t a, const chunk *positions,
                           const case_consumer *to, void *state, error *err)
{
    listing *l = cursor;
    due p = {positions};
    if (l->next.rows == 0) l->next = (position){.rows = rows, .length = {a}};
    selection room;
    room.kept = (expr_block){.a = a};
    for (uint32_t i = 0; i <= rows; i++)
        room.kept.columns[i] = room.storage[i];
    while (has_more(l, &p)) {
        room.kept.count = 0;
        while (has_more(l, &p) && room.kept.count < EXPR_BLOCK)
            add_run(l, &p, &room);
        if (!to->add(to->context, state, &room.kept, err)) return false;
    }
    return true;
}

static void add_names(expr_vocabulary *names, uint32_t rows, uint32_t n)
{
    vocabulary_add_rows(names, (range){0, rows - 1}, rows, n);
    vocabulary_add(names, "is_p", EXPR_CONDITION, 1, "whether it is a P-position");
    names->key_count = rows;
    names->shown_count = rows + 1;
    names->cases_are_positions = true;
}

const domain domain_all = {
    .name = "all",
    .one_case = "any position",
    .advice = "`chomp help expressions` explains them.",
    .least_rows = 1,
    .add_names = add_names,
    .cursor_size = sizeof(listing),
    .from_positions = from_positions,
};
