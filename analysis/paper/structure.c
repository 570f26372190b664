/* The counts in the paper's sections 2 and 3. The sieve assumes unique extension, so the facts of
 * that kind are counted on the oracle's positions. */
#include "analysis/command/command.h"
#include "common/containers/map.h"
#include "solver/rules/oracle.h"
#include "solver/rules/rules.h"

enum { ORACLE_N = 50, PLACE = 64, LEADING_DIGITS = 15 };

typedef struct {
    uint64_t positions, three_row, two_row, off_formula;
    /* Digits of the first positions and the first values of d, as they are printed. */
    double table1[4], first_d[2];
} census;

static bool count_layer(void *context, uint32_t a, const chunk *layer, error *err)
{
    (void)err;
    census *c = context;
    for (size_t i = 0; i < layer->count; i++, c->positions++) {
        const uint32_t d = layer->length[3][i];
        for (uint32_t r = 0; c->positions < 10 && r < 4; r++)
            c->table1[r] = 10 * c->table1[r] + layer->length[r][i];
        const uint64_t half = c->positions / LEADING_DIGITS;
        if (half < COUNT_OF(c->first_d)) c->first_d[half] = 10 * c->first_d[half] + d;
        c->three_row += d == 0;
        c->two_row += layer->length[2][i] == 0;
        c->off_formula += layer->length[2][i] == 0 && layer->length[1][i] != a - 1;
    }
    return true;
}

/* Counts the positions that agree with an earlier one in all rows but one. */
typedef struct {
    map seen;
    uint64_t shared[4];
    map three_rows; /* the positions of three rows, and those of four with d = 0 */
    uint64_t listed;
} projections;

static bool list_three_rows(void *context, uint32_t a, const chunk *layer, error *err)
{
    projections *p = context;
    for (size_t i = 0; i < layer->count; i++) {
        if (layer->rows == 4 && layer->length[3][i] > 0) continue;
        const double key = (a * PLACE + layer->length[1][i]) * PLACE + layer->length[2][i];
        if (!map_record(&p->three_rows, key, sizeof key, err)) return false;
        p->listed++;
    }
    return true;
}

static bool project_layer(void *context, uint32_t a, const chunk *layer, error *err)
{
    (void)a;
    projections *p = context;
    for (size_t i = 0; i < layer->count; i++) {
        for (uint32_t dropped = 0; dropped < 4; dropped++) {
            double key = dropped;
            for (uint32_t r = 0; r < 4; r++)
                key = key * PLACE + (r == dropped ? 0 : layer->length[r][i]);
            const size_t before = p->seen.count;
            if (!map_record(&p->seen, key, sizeof key, err)) return false;
            p->shared[dropped] += p->seen.count == before;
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
    CELLS(t, NUM(p.shared[0]), NUM(p.shared[1]), NUM(p.shared[2]), NUM(p.shared[3]),
          NUM(2 * p.three_rows.count - p.listed));
    map_clear(&p.seen);
    map_clear(&p.three_rows);
    return ok;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    (void)r;
    census c = {0};
    layer_visitor visitor = {count_layer, &c};
    const consumer to = consumer_of_whole_layers(&visitor);
    if (!source_scan(data, data->n, &to, err)) return false;
    const double triples = rules_count_positions(3, data->n) - 1, positions = (double)c.positions;
    report_table *t = report_add_table(out, "counts", "Positions and triples to a = %u", data->n);
    COLUMNS(t, INTEGER("positions"), INTEGER("triples"), FIXED("extending", 4), INTEGER("d_is_0"),
            FIXED("three_row_N", 4), INTEGER("c_is_0"), INTEGER("off_formula"));
    CELLS(t, NUM(positions), NUM(triples), NUM(positions / triples), NUM(c.three_row),
          NUM(1 - (double)c.three_row / positions), NUM(c.two_row), NUM(c.off_formula));
    t = report_add_table(out, "digits",
                         "The columns of Table 1, and the first 30 values of d, as digits");
    t->bulky = true;
    COLUMNS(t, INTEGER("a"), INTEGER("b"), INTEGER("c"), INTEGER("d"), INTEGER("d_1_15"),
            INTEGER("d_16_30"));
    CELLS(t, NUM(c.table1[0]), NUM(c.table1[1]), NUM(c.table1[2]), NUM(c.table1[3]),
          NUM(c.first_d[0]), NUM(c.first_d[1]));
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
    .description = "Counts the triples that extend and the positions of two and three rows. On the "
                   "oracle's positions, it counts those that share three rows.",
    .example = "chomp structure -n 100",
    .options = options,
    .needs = NEEDS_POSITIONS,
    .rows = {4, 4},
    .analyse = analyse,
};
