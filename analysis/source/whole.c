/* A CSV file may be cut short or filtered, which would skew a median without any sign. */
#include "analysis/source/source.h"

#include "analysis/source/fingerprints.h"

#include <inttypes.h>

/* The largest n up to `most` that can be solved in some seconds. */
static uint32_t cheap_n(uint32_t rows, uint32_t most)
{
    const double budget =
        rows <= 4 ? 4e12 : 3e10; /* positions, P or not; few rows have faster kernels */
    while (most > 1 && rules_count_positions(rows, most) > budget)
        most -= most / 64 + 1;
    return most;
}

static bool compare_counts(source *s, uint32_t n, const fingerprints *held, error *err)
{
    source solver;
    fingerprints wanted = {0};
    const consumer to = fingerprints_consumer(&wanted);
    bool ok = fingerprints_init(&wanted, s->rows, n, err) &&
              source_open_solver(&solver, s, s->rows, n, err) && source_scan(&solver, n, &to, err);
    const uint32_t a = ok ? fingerprints_differ(held, &wanted, n, false) : 0;
    if (a)
        ok = FAIL(err,
                  "%s has %" PRIu64 " positions in layer %u, where a fresh solve has %" PRIu64
                  ". It is cut short, filtered or wrong, and this needs whole layers. %s",
                  s->name, held->layer[a].count, a, wanted.layer[a].count,
                  a > 1 ? text_format("Use -n %u, or see `chomp verify`.", a - 1).text
                        : "See `chomp verify`.");
    fingerprints_clear(&wanted);
    return ok;
}

bool source_require_whole(source *s, error *err)
{
    if (s->kind != SOURCE_CSV || s->whole_to > 0) return true;
    fingerprints held;
    const consumer to = fingerprints_consumer(&held);
    bool ok = fingerprints_init(&held, s->rows, s->n, err) && source_scan_subset(s, s->n, &to, err);
    const uint32_t n = ok ? cheap_n(s->rows, fingerprints_reach(&held, s->n)) : 0;
    ok = ok && compare_counts(s, n, &held, err);
    if (ok) s->whole_to = n;
    fingerprints_clear(&held);
    return ok;
}

short_text source_caveat(const source *s)
{
    if (s->kind == SOURCE_SUMMARY && s->layers.count < s->n)
        return text_format(
            "this describes the layers in the file, which lacks %zu of those up to a = %u",
            s->n - s->layers.count, s->n);
    if (s->kind != SOURCE_CSV || s->whole_to == s->n) return (short_text){""};
    if (s->whole_to == 0)
        return text_format("this describes the positions in the file, which may be a subset");
    return text_format(
        "layers above a = %u were not compared with a fresh solve, and may not be whole",
        s->whole_to);
}
