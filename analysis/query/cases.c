#include "analysis/query/cases.h"

#include "common/gcd.h"
#include "common/system/memory.h"
#include "solver/rules/rules.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool cases_give_layer(const case_consumer *to, const expr_block *cases, error *err)
{
    void *state = memory_array(1, to->state_size, err);
    const bool ok = state && to->add(to->context, state, cases, err) &&
                    to->end(to->context, state, cases->a, err);
    if (state && to->release) to->release(state);
    free(state);
    return ok;
}

const expr_block *cases_select(const expr *where, const expr_block *cases, selection *room,
                               truth_counts *counts, error *err)
{
    double truth[EXPR_BLOCK];
    const uint64_t before = counts->holds;
    if (!where) return cases;
    if (!expr_evaluate_and_count(where, cases, truth, counts, err)) return NULL;
    const size_t count = counts->holds - before;
    if (count == cases->count) return cases;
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
    return &room->kept;
}

void case_key_set(case_key *key, const expr_vocabulary *names, const expr_block *cases, size_t i)
{
    key->count = (uint32_t)names->key_count;
    for (size_t v = 0; v < names->key_count; v++)
        key->values[v] = cases->columns[v][i];
}

case_text case_key_text(const case_key *key)
{
    position p = {.rows = key->count};
    memcpy(p.length, key->values, key->count * sizeof *p.length);
    case_text result;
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
