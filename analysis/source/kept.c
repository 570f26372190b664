#include "analysis/source/kept.h"

#include "analysis/source/spool.h"
#include "common/system/interrupt.h"

#include <stdlib.h>

static void say_not_kept(const console *terminal, const char *what, const char *why)
{
    if (terminal) say(terminal->notes, "note", "not keeping %s for later lines: %s", what, why);
}

static short_text lack_of_room(const keeper *k, double bytes)
{
    return text_format("that takes about %.3g MB, and --memory leaves room for %.3g", bytes / 1e6,
                       keeper_room(k) / 1e6);
}

/* Positions. */

/* Of the positions with a given a, about 2.6 / (rows * a) are P. Each takes about two bytes. */
static double likely_table_bytes(uint32_t rows, uint32_t n)
{
    const double positions =
        rows <= 2 ? n : rules_count_positions(rows - 1, n) * 2.6 / (rows * (rows - 1));
    return 2 * positions + 128.0 * n;
}

/* The whole board is solved at once, so that it is solved only once. But a question about its first
 * half or quarter costs a small part of that, and is not made to wait. */
static uint32_t layers_to_keep(const source_store *store, uint32_t n, double room)
{
    uint32_t last = store->kind == SOURCE_SOLVER ? MAX(n, store->n) : n;
    while (last > 1 && last / 2 >= n)
        last /= 2;
    while (last > n && likely_table_bytes(store->rows, last) > room)
        last--;
    return last;
}

static void drop_positions(void *store)
{
    table_close(&((source_store *)store)->stored);
}

static bool is_same_store(const void *store, const void *wanted)
{
    return store == wanted;
}

/* A summary that reaches far enough for this request stays, since the request may be using it. */
static bool solve_into_table(source_store *store, const source_options *how, uint32_t n,
                             uint32_t last, table *positions, error *err)
{
    spool kept;
    if (!spool_open(&kept, store->name, store->rows, err)) return false;
    const bool solved = n <= store->summarised_to
                            ? store_scan(store, how, last, &kept.to, err)
                            : store_summarise(store, how, last, &kept.to, err);
    return spool_close(&kept, solved, positions, err);
}

/* The table is a file without a name, which the system holds in memory while it has any to spare.
 */
static bool solve_and_keep(source_store *store, const source_options *how, uint32_t n, double room,
                           error *err)
{
    table positions;
    if (!solve_into_table(store, how, n, layers_to_keep(store, n, room), &positions, err))
        return false;
    const double bytes = (double)positions.offsets[positions.n];
    if (bytes <= room) keeper_drop(how->keeper, store);
    const short_text description =
        text_format("the positions of %u rows, up to a = %u", store->rows, positions.n);
    if (keeper_add(how->keeper, (kept_item){store, drop_positions, bytes, description})) {
        store->stored = positions;
        return true;
    }
    table_close(&positions);
    return FAIL(err, "%s", lack_of_room(how->keeper, bytes).text);
}

bool keep_positions(source_store *store, const source_options *how, uint32_t n, error *err)
{
    keeper *k = how->keeper;
    const double room = keeper_room(k), bytes = likely_table_bytes(store->rows, n);
    if (n <= store->stored.n) keeper_find(k, drop_positions, is_same_store, store);
    if (n <= store->stored.n || (store->not_kept_from > 0 && n >= store->not_kept_from))
        return true;
    error why;
    if (bytes <= room ? solve_and_keep(store, how, n, room, &why)
                      : FAIL(&why, "%s", lack_of_room(k, bytes).text))
        return true;
    if (!interrupt_check(err)) return false;
    if (why.kind == ERROR_TOO_LARGE) return true; /* the pass itself may fit, or will say so */
    store->not_kept_from = n;
    say_not_kept(how->terminal, text_format("the positions up to a = %u", n).text, why.message);
    return true;
}

/* Proofs. */

static void drop_proof(void *proof)
{
    proof_clear(proof);
    free(proof);
}

/* A larger proof would not do, since it has another cycle to report and to certify. */
static bool has_extent(const void *proof, const void *extent)
{
    const column_proof *p = proof;
    const proof_extent *e = extent;
    return p->rows == e->rows && p->max_c == e->max_c && p->max_d == MIN(e->max_c, e->max_d);
}

static bool hand_over_proof(keeper *k, const column_proof *p, const console *terminal)
{
    const size_t each = sizeof *p->columns + p->words * sizeof *p->windows;
    const double bytes = (double)(p->count * each + p->cycles.size);
    const short_text description =
        text_format("the proof for %u rows and c <= %u", p->rows, p->max_c);
    column_proof *kept = malloc(sizeof *kept);
    if (kept) *kept = *p;
    if (kept && keeper_add(k, (kept_item){kept, drop_proof, bytes, description})) return true;
    free(kept);
    say_not_kept(terminal, description.text, lack_of_room(k, bytes).text);
    return false;
}

bool keep_proof(keeper *k, column_proof *proof, proof_extent extent, const march_options *how,
                error *err)
{
    if (!proof_check(extent, how, err)) return false;
    const column_proof *kept = keeper_find(k, drop_proof, has_extent, &extent);
    if (kept)
        *proof = *kept;
    else if (!proof_init(proof, extent, how, err))
        return false;
    proof->is_borrowed = kept || hand_over_proof(k, proof, how->terminal);
    return true;
}

/* Grundy values. */

static void drop_values(void *values)
{
    grundy_values_clear(values);
    free(values);
}

static bool covers_board(const void *values, const void *board)
{
    const grundy_values *v = values;
    const position *b = board;
    return v->board.bound.rows == b->rows && v->layers.last >= b->length[0];
}

/* The sieve goes through every layer in any case, so all are kept. */
static const grundy_values *find_all_values(keeper *k, const grundy_options *how, error *err)
{
    const double bytes = shape_count(&how->bound, 0) * sizeof(uint16_t);
    if (!keeper_make_room(k, bytes)) {
        (void)FAIL(err, "%s", lack_of_room(k, bytes).text);
        return NULL;
    }
    const short_text description = text_format("the Grundy values of %u rows, up to a = %u",
                                               how->bound.rows, how->bound.length[0]);
    grundy_values *all = memory_array(1, sizeof *all, err);
    if (!all) return NULL;
    if (grundy_values_init(all, how, 1, err) &&
        (keeper_add(k, (kept_item){all, drop_values, bytes, description}) || FAIL_MEMORY(err)))
        return all;
    drop_values(all);
    return NULL;
}

bool keep_grundy_values(keeper *k, grundy_values *values, const grundy_options *how,
                        uint32_t first_a, error *err)
{
    const grundy_values *kept = keeper_find(k, drop_values, covers_board, &how->bound);
    if (!kept && !grundy_values_check(how, first_a, err)) return false;
    error why;
    if (!kept) kept = find_all_values(k, how, &why);
    if (kept) {
        *values = *kept;
        values->layers = (range){first_a, how->bound.length[0]};
        values->is_borrowed = true;
        return true;
    }
    if (!interrupt_check(err)) return false;
    say_not_kept(how->terminal, "these Grundy values", why.message);
    return grundy_values_init(values, how, first_a, err);
}
