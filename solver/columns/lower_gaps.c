#include "solver/columns/lower_gaps.h"

#include "common/invariant.h"
#include "common/system/memory.h"

#include <stdlib.h>
#include <string.h>

static bool make_block(lower_gaps *l, size_t block, error *err)
{
    if (!memory_reserve(&l->blocks, &l->capacity, block + 1, sizeof(gap_words *), err))
        return false;
    l->blocks[block] = memory_array(l->words, sizeof(gap_words), err);
    return l->blocks[block] != NULL;
}

bool lower_gaps_init(lower_gaps *l, size_t words, error *err)
{
    *l = (lower_gaps){words, {.start = 0, .length = 1}};
    if (!make_block(l, 0, err)) return false;
    for (uint32_t t = 0; t < BLOCK_STEPS; t++)
        l->blocks[0]->at_step[t] = (UINT64_C(1) << t) - 1;
    return true;
}

void lower_gaps_clear(lower_gaps *l)
{
    for (size_t block = 0; block < l->capacity; block++)
        free(l->blocks[block]);
    free(l->blocks);
    *l = (lower_gaps){0};
}

bool lower_gaps_unroll(lower_gaps *l, block_cycle longer, error *err)
{
    INVARIANT(longer.start >= l->cycle.start && longer.length % l->cycle.length == 0);
    for (size_t block = l->cycle.start + l->cycle.length; block < longer.start + longer.length;
         block++) {
        if (!make_block(l, block, err)) return false;
        memcpy(l->blocks[block], lower_gaps_block(l, block), l->words * sizeof(gap_words));
    }
    l->cycle = longer;
    return true;
}

void lower_gaps_add(lower_gaps *l, const uint16_t *gaps, size_t first_b, size_t end_b)
{
    INVARIANT(end_b <= (l->cycle.start + l->cycle.length) * BLOCK_STEPS);
    for (size_t b = first_b; b < end_b; b++) {
        const size_t t = b % BLOCK_STEPS, bit = gaps[b] + t;
        l->blocks[b / BLOCK_STEPS][bit / 64].at_step[t] |= UINT64_C(1) << bit % 64;
    }
}

void lower_gaps_forget(lower_gaps *l, size_t block)
{
    INVARIANT(block < l->cycle.start);
    free(l->blocks[block]);
    l->blocks[block] = NULL;
}
