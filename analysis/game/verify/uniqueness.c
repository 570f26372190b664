/* Unique extension in every coordinate: no two listed positions differ in one row only.
 *
 * Two that differ only in row r share the rows above it, so they lie in one run of the sorted
 * positions. Within a run, a bit for each possible set of lower rows finds them. */
#include "analysis/game/verify/checks.h"
#include "common/system/memory.h"
#include "common/system/relay.h"

#include <stdlib.h>

typedef struct {
    check_result *result;
    uint32_t rows;
    position_ranks ranks;
    uint8_t *seen_ever, *seen_in_run;
} uniqueness;

/* Numbers the possible sets of rows below `row`, without gaps, and gives that of the i-th
 * position. */
static size_t rank_below(const uniqueness *u, const chunk *layer, size_t i, uint32_t row)
{
    size_t rank = 0;
    for (uint32_t r = row + 1; r < u->rows; r++)
        rank += position_rank_term(&u->ranks, r, layer->length[r][i]);
    return rank;
}

static void record_lower_rows(const uniqueness *u, uint8_t *seen, const chunk *layer, size_t i,
                              uint32_t row)
{
    const size_t rank = rank_below(u, layer, i, row);
    if (seen[rank / 8] >> rank % 8 & 1 && !*u->result->fault) {
        const position p = position_at(layer, i);
        check_fault(u->result, "%s differs from an earlier position in row %u only",
                    position_to_text(&p).text, row + 1);
    }
    seen[rank / 8] |= (uint8_t)(1U << rank % 8);
}

/* The first row is the same throughout a layer, and is not compared. */
static bool same_above(const chunk *layer, size_t i, size_t j, uint32_t row)
{
    while (--row > 0)
        if (layer->length[row][i] != layer->length[row][j]) return false;
    return true;
}

static bool check_layer(void *context, uint32_t a, const chunk *layer, error *err)
{
    (void)a;
    (void)err;
    const uniqueness *u = context;
    /* Positions that differ only in the first row lie in different layers, so these bits are
     * kept. */
    for (size_t i = 0; i < layer->count; i++)
        record_lower_rows(u, u->seen_ever, layer, i, 0);
    for (uint32_t row = 1; row < u->rows; row++) {
        for (size_t first = 0, end = 0; first < layer->count;) {
            for (; end < layer->count && same_above(layer, first, end, row); end++)
                record_lower_rows(u, u->seen_in_run, layer, end, row);
            /* Clearing only the bytes that this run touched keeps the work in proportion to the
             * run. */
            for (; first < end; first++)
                u->seen_in_run[rank_below(u, layer, first, row) / 8] = 0;
        }
    }
    return true;
}

/* The check's bits may take a quarter of the memory, and must leave room for the pass itself. */
static bool fits_in_memory(const source *data, uint32_t n)
{
    const double bytes = rules_count_positions(data->rows - 1, n) / 8;
    source beside = *data;
    beside.options.solve.memory =
        memory_available(relay_threads(data->options.solve.threads)) - bytes;
    const consumer to = consumer_of_whole_layers(&(layer_visitor){0});
    error refusal;
    return bytes <= machine_memory() / 4 && beside.options.solve.memory > 0 &&
           source_check_scan(&beside, n, &to, false, &refusal);
}

bool check_unique_extension(source *data, const verify_options *o, check_result *result, error *err)
{
    (void)o;
    const uint32_t rows = data->rows;
    uint32_t n = data->n;
    while (n > 1 && !fits_in_memory(data, n))
        n -= n / 64 + 1;
    result->scope = text_format("in each of the %u rows, to a = %u", rows, n);
    uniqueness u = {result, rows};
    u.seen_ever = memory_array((size_t)rules_count_positions(rows - 1, n) / 8 + 1, 1, err);
    u.seen_in_run =
        memory_array((size_t)rules_count_positions(MAX(rows, 2) - 2, n) / 8 + 1, 1, err);
    const bool ok = u.seen_ever && u.seen_in_run && position_ranks_init(&u.ranks, rows, n, err) &&
                    check_each_layer(data, n, (layer_visitor){check_layer, &u}, err);
    position_ranks_clear(&u.ranks);
    free(u.seen_ever);
    free(u.seen_in_run);
    return ok;
}
