#include "analysis/query/cases.h"

#include "analysis/expr/shortcuts.h"
#include "common/gcd.h"
#include "common/invariant.h"
#include "common/system/interrupt.h"
#include "common/system/memory.h"
#include "common/vectors.h"
#include "solver/rules/rules.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool case_batch_open(case_batch *batch, const case_consumer *to, error *err)
{
    *batch = (case_batch){to, memory_array(1, to->state_size, err)};
    return batch->state != NULL;
}

bool case_batch_add(const case_batch *batch, const expr_block *cases, error *err)
{
    INVARIANT(cases->count >= 1 && cases->count <= EXPR_BLOCK);
    return interrupt_check(err) && batch->to->add(batch->to->context, batch->state, cases, err);
}

bool case_batch_close(case_batch *batch, bool ok, uint32_t last, error *err)
{
    const case_consumer *to = batch->to;
    ok = ok && (!to->end || to->end(to->context, batch->state, last, err));
    if (batch->state && to->release) to->release(batch->state);
    free(batch->state);
    return ok;
}

const expr_block *cases_part(const expr_block *cases, size_t first, size_t end, expr_block *room)
{
    *room = *cases;
    room->count = end - first;
    for (size_t v = 0; v < EXPR_MOST_COLUMNS && cases->columns[v]; v++)
        room->columns[v] += first;
    if (cases->records) room->records += first;
    return room;
}

/* A block is in the order of its axis, so those cases are consecutive. */
const expr_block *cases_within(range span, const expr_block *cases, expr_block *room)
{
    const uint32_t *axis = cases->columns[0];
    size_t first = 0, end = cases->count;
    if (axis[0] >= span.first && axis[end - 1] <= span.last) return cases;
    while (first < end && axis[first] < span.first)
        first++;
    while (first < end && axis[end - 1] > span.last)
        end--;
    return cases_part(cases, first, end, room);
}

const expr_block *cases_select(const expr *where, const expr_block *cases, selection *room,
                               truth_counts *counts, error *err)
{
    VECTOR_ALIGNED double truth[EXPR_BLOCK];
    const uint64_t before = counts->holds;
    if (!where || cases->count == 0) return cases;
    const block_truth of_all = expr_truth_in_block(where, cases);
    if (of_all != MAY_VARY) {
        *(of_all == HOLDS_THROUGHOUT ? &counts->holds : &counts->fails) += cases->count;
        return of_all == HOLDS_THROUGHOUT ? cases : cases_part(cases, 0, 0, &room->kept);
    }
    if (!expr_evaluate_and_count(where, cases, truth, counts, err)) return NULL;
    const size_t count = counts->holds - before;
    if (count == cases->count) return cases;
    if (count == 0) return cases_part(cases, 0, 0, &room->kept);
    /* Each place is written, and kept only if the case holds: that needs no branch. */
    uint16_t chosen[EXPR_BLOCK] = {0};
    for (size_t i = 0, kept = 0; kept < count; i++) {
        chosen[kept] = (uint16_t)i;
        kept += truth[i] == 1;
    }
    room->kept = *cases;
    room->kept.count = count;
    for (size_t v = 0; v < EXPR_MOST_COLUMNS && cases->columns[v]; v++) {
        for (size_t i = 0; i < count; i++)
            room->storage[v][i] = cases->columns[v][chosen[i]];
        room->kept.columns[v] = room->storage[v];
    }
    if (!cases->records) return &room->kept;
    for (size_t i = 0; i < count; i++)
        room->records[i] = cases->records[chosen[i]];
    room->kept.records = room->records;
    return &room->kept;
}

case_key case_key_of(const expr_block *cases, size_t i)
{
    case_key key = {(uint32_t)cases->names->key_count, .spell = cases->names->spell_key};
    for (size_t v = 0; v < key.count; v++)
        key.values[v] = cases->columns[v][i];
    return key;
}

case_text case_key_text(const case_key *key)
{
    case_text result;
    if (key->spell) {
        key->spell(key->values, result.text, sizeof result.text);
        return result;
    }
    position p = {.rows = key->count};
    memcpy(p.length, key->values, key->count * sizeof *p.length);
    snprintf(result.text, sizeof result.text, "%s",
             key->count == 1 ? text_format("%u", *p.length).text : position_to_text(&p).text);
    return result;
}

short_text fraction_text(double numerator, double denominator)
{
    const int64_t top = (int64_t)numerator, bottom = (int64_t)denominator;
    const int64_t divisor = greatest_common_divisor(top, bottom), common = MAX(divisor, 1);
    if (bottom == common) return text_format("%" PRId64, top / common);
    return text_format("%" PRId64 "/%" PRId64, top / common, bottom / common);
}
