/* A *column* is the P-positions that share every row below the second. It has at most one for each
 * b, and either it ends, or a - b is seen to become periodic in b, or it is not settled. */
#include "analysis/command/command.h"
#include "analysis/stats/period.h"
#include "common/map.h"
#include "common/memory.h"
#include "solver/rules.h"

#include <stdlib.h>

typedef struct {
    optional_whole max_c, max_b;
    uint32_t min_repeats;
} periods_options;

enum { MOST_COLUMNS = 1000000 };

typedef struct {
    double key;
    uint32_t *gaps_after; /* [b - c]: a - b + 1, or 0 if a is beyond n */
    size_t capacity;
    uint32_t end; /* the b with a = b, which shadows the rest of the column; or 0 */
} column_of_positions;

typedef struct {
    uint32_t rows, max_c, last_b, min_repeats;
    map columns;
    map counts; /* of period_count */
    size_t ended, observed, unsettled;
} survey;

typedef struct {
    double length;
    size_t columns;
} period_count;

/* `lower` is the rows below the second, which are first cut to at most `cap`. */
static column_of_positions *column_at(survey *s, const position *lower, uint32_t cap, error *err)
{
    double rank = 0;
    for (uint32_t r = 0; r < lower->rows; r++) {
        const uint32_t length = MIN(lower->length[r], cap);
        if (length > 0) rank += rules_count_positions(lower->rows - r, length - 1);
    }
    return map_record(&s->columns, rank, sizeof(column_of_positions), err);
}

static bool keep_short(const void *context, void *state, const chunk *positions, error *err)
{
    const survey *s = context;
    for (size_t i = 0; i < positions->count; i++)
        if (positions->length[2][i] <= s->max_c && positions->length[1][i] <= s->last_b &&
            !chunk_buffer_push(state, s->rows, position_at(positions, i).length, err))
            return false;
    return true;
}

static bool file_layer(void *context, void *state, uint32_t a, error *err)
{
    survey *s = context;
    const chunk *layer = &((const chunk_buffer *)state)->view;
    position lower = {.rows = s->rows - 2};
    for (size_t i = 0; i < layer->count; i++) {
        for (uint32_t r = 0; r < lower.rows; r++)
            lower.length[r] = layer->length[r + 2][i];
        const uint32_t b = layer->length[1][i], at = b - lower.length[0];
        column_of_positions *c = column_at(s, &lower, a, err);
        if (!c || !memory_reserve(&c->gaps_after, &c->capacity, at + 1, sizeof(uint32_t), err))
            return false;
        c->gaps_after[at] = a - b + 1;
        if (a == b) c->end = b;
    }
    return true;
}

static void release_layer(void *state)
{
    chunk_buffer_clear(state);
}

/* A layer has at most one position in each column, and a column's array grows by half. */
static holding survey_holds(const void *context, pass_size size)
{
    const survey *s = context;
    const double columns = rules_count_positions(s->rows - 2, MIN(s->max_c, size.n));
    const double gaps = MIN(columns * MIN(s->last_b, size.n), size.layer_positions * size.n);
    return (holding){.per_layer = chunk_buffer_bytes(s->rows, MIN(columns, size.layer_positions)),
                     .in_all =
                         columns * sizeof(column_of_positions) + 1.5 * gaps * sizeof(uint32_t)};
}

/* A column is also ended, before it starts, by a position (x, x, x, ...) with x < c. */
static bool find_end(survey *s, const position *lower, bool *ended, error *err)
{
    *ended = false;
    for (uint32_t x = lower->length[lower->rows - 1] + 1; x < lower->length[0] && !*ended; x++) {
        const column_of_positions *cut = column_at(s, lower, x, err);
        if (!cut) return false;
        *ended = cut->end == x;
    }
    return true;
}

static bool add_column(survey *s, report_table *t, const position *lower, error *err)
{
    bool ended;
    const column_of_positions *c =
        find_end(s, lower, &ended, err) ? column_at(s, lower, MAX_LENGTH, err) : NULL;
    if (!c) return false;
    ended = ended || c->end;
    size_t known = 0;
    while (known < c->capacity && c->gaps_after[known])
        known++;
    period p = {0};
    if (!ended && !eventual_period(c->gaps_after, known, s->min_repeats, &p, err)) return false;
    for (uint32_t r = 0; r < lower->rows; r++)
        CELLS(t, NUM(lower->length[r]));
    CELLS(t, STR(ended ? "ends" : p.length ? "observed" : "not settled"));
    s->ended += ended;
    s->observed += p.length > 0;
    s->unsettled += !ended && p.length == 0;
    const cell last_b = known ? NUM(lower->length[0] + known - 1) : BLANK;
    if (!p.length) {
        CELLS(t, BLANK, BLANK, BLANK, BLANK, last_b);
        return true;
    }
    const size_t repeats = (known - p.start) / p.length;
    CELLS(t, NUM(p.length), NUM(lower->length[0] + p.start), NUM(repeats),
          NUM(c->gaps_after[p.start] - 1), last_b);
    period_count *count = map_record(&s->counts, (double)p.length, sizeof *count, err);
    if (count) count->columns++;
    return count != NULL;
}

static void add_totals(survey *s, report *out)
{
    report_table *t = report_add_table(out, "periods", "The periods observed");
    COLUMNS(t, INTEGER("period"), INTEGER("columns"));
    map_sort(&s->counts, sizeof(period_count));
    size_t sevens = 0;
    double longest = NAN;
    for (size_t i = 0; i < s->counts.count; i++) {
        const period_count *count = (period_count *)s->counts.records + i;
        longest = count->length;
        CELLS(t, NUM(count->length), NUM(count->columns));
        if (fmod(count->length, 7) == 0) sevens += count->columns;
    }
    t = report_add_table(out, "totals", "All columns with a third row up to %u", s->max_c);
    COLUMNS(t, INTEGER("max_c"), INTEGER("ends"), INTEGER("observed"), INTEGER("not_settled"),
            INTEGER("longest"), INTEGER("multiples_of_7"));
    CELLS(t, NUM(s->max_c), NUM(s->ended), NUM(s->observed), NUM(s->unsettled), NUM(longest),
          NUM(sevens));
    report_note(
        out,
        "An end is certain. A period is only observed: it holds at least %u times over the last "
        "two thirds of the column, and may yet break. gap is a - b at its start.",
        s->min_repeats);
}

static bool add_columns(survey *s, report *out, uint32_t n, error *err)
{
    report_table *t = report_add_table(out, "columns",
                                       "The period of a - b in b for each column, up to n = %u", n);
    for (uint32_t r = 2; r < s->rows; r++)
        COLUMNS(t, INTEGER(row_name_of(r, s->rows).text));
    COLUMNS(t, TEXT("status"), INTEGER("period"), INTEGER("start_b"), INTEGER("repeats"),
            INTEGER("gap"), INTEGER("last_b"));
    for (uint32_t c = 0; c <= s->max_c; c++) {
        position lower = {.rows = s->rows - 2, .length = {c}};
        do {
            if (!add_column(s, t, &lower, err)) return false;
        } while (rules_next_position(&lower, 1));
    }
    add_totals(s, out);
    return true;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const periods_options *o = r->options;
    survey s = {.rows = data->rows,
                .max_c = MIN(VALUE_OR(o->max_c, data->rows <= 4 ? 40 : 5), data->n),
                .last_b = MIN(VALUE_OR(o->max_b, data->n), data->n),
                .min_repeats = o->min_repeats};
    const double columns = rules_count_positions(s.rows - 2, s.max_c);
    if (columns > MOST_COLUMNS)
        return FAIL(err, "--max-c %u makes %.3g columns, and the limit is %d", s.max_c, columns,
                    MOST_COLUMNS);
    const consumer to = {&s,         sizeof(chunk_buffer), keep_short,
                         file_layer, release_layer,        survey_holds};
    const bool ok = source_scan(data, data->n, &to, err) && add_columns(&s, out, data->n, err);
    for (size_t i = 0; i < s.columns.count; i++)
        free(((column_of_positions *)s.columns.records)[i].gaps_after);
    map_clear(&s.columns);
    map_clear(&s.counts);
    return ok;
}

static const option options[] = {
    SOURCE_OPTIONS,
    {"max-c", "C",
     "the longest third row, which bounds the memory (default 40, or 5 above four rows)",
     FIELD(periods_options, max_c), .most = MAX_LENGTH},
    {"max-b", "B", "look no further than this b", FIELD(periods_options, max_b),
     .most = MAX_LENGTH},
    {"min-repeats", "R", "how often a period must repeat", FIELD(periods_options, min_repeats),
     .initial = "3", .least = 2, .most = MAX_LENGTH},
    REPORT_OPTIONS,
    {0},
};

const command command_periods = {
    .name = "periods",
    .operands = "SOURCE",
    .summary = "the periods of a - b in each column",
    .description = "For each fixed (c, d), finds whether the positions end, or a - b is seen to "
                   "become periodic in b, with the least period, its start and its repeats. It "
                   "also counts the periods that occur. An observed period can still break.",
    .example = "chomp periods -n 300 --max-c 8",
    .options = options,
    .options_size = sizeof(periods_options),
    .needs = NEEDS_POSITIONS,
    .rows = {3, MAX_ROWS},
    .analyse = analyse,
};
