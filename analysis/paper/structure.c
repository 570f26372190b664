/* The counts in the paper's sections 2 and 3. The sieve assumes unique extension, so the facts of
 * that kind are counted on the oracle's positions. */
#include "analysis/command/command.h"
#include "common/containers/map.h"
#include "common/invariant.h"
#include "common/report/quote.h"
#include "solver/rules/oracle.h"
#include "solver/rules/rules.h"

#include <float.h>

enum { ROWS = 4, ORACLE_N = 50 };

/* The paper prints the first ten positions as its Table 1, and the first 30 values of d. */
enum { TABLE_1_POSITIONS = 10, PRINTED_VALUES_OF_D = 30 };

typedef struct {
    uint64_t positions, three_row, two_row, off_formula;
    uint32_t first[ROWS][PRINTED_VALUES_OF_D]; /* by row, the lengths in the first positions */
} position_counts;

static bool count_layer(void *context, uint32_t a, const chunk *layer, error *err)
{
    (void)err;
    position_counts *counts = context;
    for (size_t i = 0; i < layer->count; i++) {
        const uint32_t b = layer->length[1][i];
        const uint32_t c = layer->length[2][i];
        const uint32_t d = layer->length[3][i];
        if (counts->positions < PRINTED_VALUES_OF_D)
            for (uint32_t r = 0; r < ROWS; r++)
                counts->first[r][counts->positions] = layer->length[r][i];
        counts->positions++;
        counts->three_row += d == 0;
        counts->two_row += c == 0;
        counts->off_formula += c == 0 && b != a - 1;
    }
    return true;
}

/* The lengths of one row in the positions `from` to `end` - 1, side by side as the decimal digits
 * of one number: 1, 2, 2, 2, 3 gives 12223. The audit compares numbers, and in this form one
 * comparison checks a whole printed sequence. Each of these early lengths is a single digit. */
static cell as_digits(const position_counts *counts, uint32_t row, size_t from, size_t end)
{
    INVARIANT(end - from <= DBL_DIG); /* so that a cell holds the number exactly */
    uint64_t number = 0;
    for (size_t i = from; i < MIN(end, counts->positions); i++)
        number = 10 * number + counts->first[row][i];
    return NUM(number);
}

static void add_digits(report *out, const position_counts *counts)
{
    enum { ROW_D = 3, HALF = PRINTED_VALUES_OF_D / 2 };
    report_table *t = report_add_table(
        out, "digits", "The columns of Table 1, and the first 30 values of d, as digits");
    t->role = TABLE_BULK;
    COLUMNS(t, INTEGER("a"), INTEGER("b"), INTEGER("c"), INTEGER("d"), INTEGER("d_1_15"),
            INTEGER("d_16_30"));
    for (uint32_t r = 0; r < ROWS; r++)
        CELLS(t, as_digits(counts, r, 0, TABLE_1_POSITIONS));
    CELLS(t, as_digits(counts, ROW_D, 0, HALF),
          as_digits(counts, ROW_D, HALF, PRINTED_VALUES_OF_D));
}

/* A *projection* of a position is what remains when one row is left out. Unique extension says
 * that no two P-positions have the same projection. */
typedef struct {
    map seen[ROWS];        /* the set of projections, by the row that is left out */
    uint64_t shared[ROWS]; /* how many positions repeat an earlier projection */
    map three_rows;        /* the positions of three rows, and those of four with d = 0 */
    uint64_t listed;       /* in those two lists together */
} projections;

/* Adds the i-th position, without one row, to a set. The key reads the other lengths as the digits
 * of a number in base ORACLE_N + 1, so different projections get different keys. */
static bool add_projection(map *set, const chunk *layer, size_t i, uint32_t left_out, error *err)
{
    uint32_t key = 0;
    for (uint32_t r = 0; r < layer->rows; r++) {
        INVARIANT(layer->length[r][i] <= ORACLE_N);
        if (r != left_out) key = key * (ORACLE_N + 1) + layer->length[r][i];
    }
    return map_record(set, key, sizeof(double), err) != NULL;
}

static bool list_three_rows(void *context, uint32_t a, const chunk *layer, error *err)
{
    (void)a;
    projections *p = context;
    for (size_t i = 0; i < layer->count; i++) {
        if (layer->rows == ROWS && layer->length[3][i] > 0) continue;
        if (!add_projection(&p->three_rows, layer, i, 3, err)) return false;
        p->listed++;
    }
    return true;
}

static bool project_layer(void *context, uint32_t a, const chunk *layer, error *err)
{
    (void)a;
    projections *p = context;
    for (uint32_t left_out = 0; left_out < ROWS; left_out++) {
        map *seen = &p->seen[left_out];
        for (size_t i = 0; i < layer->count; i++) {
            const size_t before = seen->count;
            if (!add_projection(seen, layer, i, left_out, err)) return false;
            p->shared[left_out] += seen->count == before;
        }
    }
    return true;
}

static bool add_projections(source *data, report *out, uint32_t n, error *err)
{
    projections p = {0};
    layer_visitor projecting = {project_layer, &p}, listing = {list_three_rows, &p};
    const consumer project = consumer_of_whole_layers(&projecting),
                   list = consumer_of_whole_layers(&listing);
    const bool ok = oracle_run(4, n, &project, err) && oracle_run(3, n, &list, err) &&
                    source_scan(data, n, &list, err);
    report_table *t =
        report_add_table(out, "shared",
                         "The oracle, to a = %u: positions that share three rows with another, and "
                         "mismatches between its three-row game and d = 0",
                         n);
    COLUMNS(t, INTEGER("bcd"), INTEGER("acd"), INTEGER("abd"), INTEGER("abc"),
            INTEGER("three_row_mismatches"));
    /* Two lists A and B differ in 2 |A or B| - |A| - |B| members. */
    const uint64_t mismatches = 2 * p.three_rows.count - p.listed;
    CELLS(t, NUM(p.shared[0]), NUM(p.shared[1]), NUM(p.shared[2]), NUM(p.shared[3]),
          NUM(mismatches));
    for (uint32_t r = 0; r < ROWS; r++)
        map_clear(&p.seen[r]);
    map_clear(&p.three_rows);
    return ok;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    (void)r;
    position_counts c = {0};
    layer_visitor visitor = {count_layer, &c};
    const consumer to = consumer_of_whole_layers(&visitor);
    if (!source_scan(data, data->n, &to, err)) return false;
    /* Every triple but the empty one. */
    const double triples = rules_count_positions(3, data->n) - 1, positions = (double)c.positions;
    report_table *t = report_add_table(out, "counts", "Positions and triples to a = %u", data->n);
    COLUMNS(t, INTEGER("positions"), INTEGER("triples"), FIXED("extending", 4), INTEGER("d_is_0"),
            FIXED("three_row_N", 4), INTEGER("c_is_0"), INTEGER("off_formula"));
    CELLS(t, NUM(positions), NUM(triples), NUM(positions / triples), NUM(c.three_row),
          NUM(1 - (double)c.three_row / positions), NUM(c.two_row), NUM(c.off_formula));
    report_summary(
        out, "Up to a = %u, %s of the %s triples (a, b, c) extend to a P-position, a share of %s.",
        data->n, QUOTE(t, 0, "positions"), QUOTE(t, 0, "triples"), QUOTE(t, 0, "extending"));
    add_digits(out, &c);
    report_note(out,
                "three_row_N is the share of extending triples that are N-positions of three "
                "rows. off_formula counts the positions with c = 0 that are not (a, a - 1, 0, 0).");
    return add_projections(data, out, MIN(data->n, ORACLE_N), err);
}

static const option options[] = {
    SOURCE_OPTIONS,
    REPORT_OPTIONS,
    {0},
};

const command command_structure = {
    .name = "structure",
    .operands = "SOURCE",
    .summary = "count the triples that extend, and test unique extension",
    .description =
        "Gives the counts in sections 2 and 3 of the paper: the triples that extend, and the "
        "P-positions that have only two or three rows. The sieve assumes unique extension, so that "
        "is tested apart, on the P-positions with a <= 50 as found directly from the rules.",
    .example = "chomp structure -n 100",
    .options = options,
    .needs = NEEDS_POSITIONS,
    .rows = {4, 4},
    .analyse = analyse,
};
