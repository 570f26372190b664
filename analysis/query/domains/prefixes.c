/* The prefixes and the P-positions are both in lexicographic order, so one merge marks them all.
 * It goes a *run* at a time: the prefixes that differ only in their last row. */
#include "analysis/query/domains/prefixes.h"

#include "common/invariant.h"

typedef struct {
    prefix_cursor *cursor;
    bool has_extension;
    const chunk *positions; /* or NULL */
    size_t used;            /* of those */
} merge;

static bool has_more(const merge *m)
{
    return !m->cursor->finished && (!m->positions || m->used < m->positions->count);
}

static bool next_position_is_in_run(const merge *m)
{
    const position *next = &m->cursor->next;
    if (!m->positions || !has_more(m)) return false;
    for (uint32_t r = next->rows - 1; r-- > 1;)
        if (m->positions->length[r][m->used] != next->length[r]) return false;
    return true;
}

/* Marks the next `count` prefixes of the run. Returns how many of them are settled: if the chunk
 * ends within the run, the next chunk may mark the rest. */
static uint32_t mark_run(merge *m, uint32_t count, uint32_t *marks, uint32_t *extensions)
{
    const uint32_t last = m->cursor->next.rows - 1, first = m->cursor->next.length[last];
    for (uint32_t i = 0; i < count; i++)
        marks[i] = 0;
    for (uint32_t i = 0; m->has_extension && i < count; i++)
        extensions[i] = EXPR_MISSING;
    while (next_position_is_in_run(m)) {
        const uint32_t length = m->positions->length[last][m->used];
        if (length >= first + count) break;
        /* A wrong file may have two positions with one prefix, in different chunks. */
        if (length >= first) marks[length - first] = 1;
        if (length >= first && m->has_extension)
            extensions[length - first] = m->positions->length[last + 1][m->used];
        m->used++;
        if (m->used == m->positions->count) return MAX(length + 1, first) - first;
    }
    return count;
}

static void add_run(merge *m, selection *room)
{
    position *next = &m->cursor->next;
    const uint32_t last = next->rows - 1, first = next->length[last];
    const uint32_t longest = last > 0 ? next->length[last - 1] : first;
    const size_t at = room->kept.count;
    INVARIANT(first <= longest && at < EXPR_BLOCK);
    const uint32_t count = mark_run(m, MIN(longest + 1 - first, (uint32_t)(EXPR_BLOCK - at)),
                                    room->storage[last + 1] + at, room->storage[last + 2] + at);
    if (count == 0) return;
    for (uint32_t r = 0; r <= last; r++) {
        const uint32_t from = next->length[r], rise = r == last;
        for (uint32_t i = 0; i < count; i++)
            room->storage[r][at + i] = from + rise * i;
    }
    room->kept.count += count;
    next->length[last] += count - 1;
    m->cursor->finished = !rules_next_position(next, 1);
}

bool prefixes_give(prefix_cursor *cursor, prefix_layer layer, const chunk *positions,
                   const case_consumer *to, void *state, error *err)
{
    merge m = {cursor, layer.has_extension, positions};
    if (cursor->next.rows == 0) cursor->next = (position){.rows = layer.rows, .length = {layer.a}};
    selection room;
    room.kept = (expr_block){.a = layer.a};
    for (uint32_t i = 0; i <= layer.rows + layer.has_extension; i++)
        room.kept.columns[i] = room.storage[i];
    while (has_more(&m)) {
        room.kept.count = 0;
        while (has_more(&m) && room.kept.count < EXPR_BLOCK)
            add_run(&m, &room);
        if (room.kept.count > 0 && !to->add(to->context, state, &room.kept, err)) return false;
    }
    return true;
}
