/* A filtered or truncated file of positions looks just like a whole one, but would give wrong
 * medians and wrong answers to "does this triple extend?". Nothing in the file can show that it
 * is whole, so the count of each layer is compared with a fresh solve, as far as that takes only
 * seconds. */
#include "analysis/source/whole.h"

#include "analysis/source/fingerprints.h"

#include <inttypes.h>

uint32_t cheap_n(uint32_t rows, uint32_t most, double share)
{
    /* In positions, P or not. Boards of up to four rows have faster kernels. */
    const double budget = rows <= 4 ? 4e12 : 3e10;
    while (most > 1 && rules_count_positions(rows, most) > share * budget)
        most -= most / 64 + 1;
    return most;
}

static bool compare_counts(const source_store *store, const source_options *how, uint32_t n,
                           const fingerprints *held, error *err)
{
    fingerprints wanted = {0};
    const consumer to = fingerprints_consumer(&wanted);
    bool ok = fingerprints_init(&wanted, store->rows, n, err) &&
              sieve_run(&(sieve_options){store->rows, n, how->solve.threads}, &to, err);
    const uint32_t a = ok ? fingerprints_differ(held, &wanted, n, false) : 0;
    if (a)
        ok = FAIL(err,
                  "%s has %" PRIu64 " positions in layer %u, where a fresh solve has %" PRIu64
                  ". It is cut short, filtered or wrong, and this needs whole layers. %s",
                  store->name, held->layer[a].count, a, wanted.layer[a].count,
                  a > 1 ? text_format("Use -n %u, or see `chomp verify`.", a - 1).text
                        : "See `chomp verify`.");
    fingerprints_clear(&wanted);
    return ok;
}

bool store_require_whole(source_store *store, const source_options *how, error *err)
{
    if (store->kind != SOURCE_CSV || store->whole_to > 0) return true;
    fingerprints held;
    const consumer to = fingerprints_consumer(&held);
    bool ok = fingerprints_init(&held, store->rows, store->n, err) &&
              store_scan(store, how, store->n, &to, err);
    const uint32_t n = ok ? cheap_n(store->rows, fingerprints_reach(&held, store->n), 1) : 0;
    ok = ok && compare_counts(store, how, n, &held, err);
    if (ok) store->whole_to = n;
    fingerprints_clear(&held);
    return ok;
}
