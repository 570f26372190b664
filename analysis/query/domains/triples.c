/* Every triple of a layer, with the P-position that extends it, if one does. With another number of
 * rows, a "triple" is all the rows but the last. */
#include "analysis/query/domain.h"
#include "solver/rules/rules.h"

/* How far a layer has been listed. */
typedef struct {
    position next;
    bool finished;
} triple_cursor;

typedef struct {
    triple_cursor *cursor;
    const chunk *positions; /* NULL for all the triples that are left */
    size_t used;
} triple_walk;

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
    uint32_t *extension = room->storage[last + 2] + at;
    for (uint32_t i = 0; i < count; i++) {
        extends[i] = 0;
        extension[i] = EXPR_MISSING;
    }
    while (walk->positions && has_more(walk) && in_current_run(walk)) {
        const uint32_t value = walk->positions->length[last][walk->used];
        if (value >= first + count) break;
        if (value >= first) {
            extends[value - first] = 1;
            extension[value - first] = walk->positions->length[last + 1][walk->used];
        }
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

static bool from_positions(void *cursor, uint32_t rows, uint32_t a, const chunk *positions,
                           const case_consumer *to, void *state, error *err)
{
    triple_walk walk = {cursor, positions};
    if (walk.cursor->next.rows == 0)
        walk.cursor->next = (position){.rows = rows - 1, .length = {a}};
    selection room;
    room.kept = (expr_block){.a = a};
    for (uint32_t column = 0; column <= rows; column++)
        room.kept.columns[column] = room.storage[column];
    while (has_more(&walk)) {
        room.kept.count = 0;
        while (has_more(&walk) && room.kept.count < EXPR_BLOCK)
            add_run(&walk, &room);
        if (room.kept.count > 0 && !to->add(to->context, state, &room.kept, err)) return false;
    }
    return true;
}

static void add_names(expr_vocabulary *names, uint32_t rows, uint32_t n)
{
    vocabulary_add_rows(names, (range){0, rows - 2}, rows, n);
    vocabulary_add(names, "extends", EXPR_CONDITION, 1,
                   "whether some last row makes it a P-position");
    vocabulary_add_rows(names, (range){rows - 1, rows - 1}, rows, n);
    names->variables[rows].may_be_missing = true;
    names->variables[rows].help = "that last row, if there is one";
    names->key_count = rows - 1;
    names->shown_count = rows;
}

const domain domain_triples = {
    .name = "triples",
    .one_case = "any lengths for all the rows but the last",
    .advice = "`chomp help expressions` explains them.",
    .least_rows = 3,
    .add_names = add_names,
    .cursor_size = sizeof(triple_cursor),
    .from_positions = from_positions,
};
