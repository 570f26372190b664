/* A *column* is the P-positions that share every row below the second. It has at most one for each
 * b, and either it ends, or a - b is seen to become periodic in b, or it is not settled. */
#include "analysis/game/proved_periods.h"
#include "analysis/game/sequence_period.h"
#include "analysis/game/write_certificate.h"
#include "analysis/stats/period.h"
#include "common/containers/buffer.h"
#include "common/report/quote.h"
#include "common/system/memory.h"
#include "solver/rules/rules.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    optional_whole max_c, max_d, max_b, max_block;
    bool proves;
    uint32_t min_repeats;
    const char *of, *certificate;
    sequence_choice cases;
    optional_window range;
} periods_options;

enum { MOST_OBSERVED_COLUMNS = 1000000, BLOCK_FOR_PEOPLE = 12 };

/* What a column has for one b. From FIRST_LETTER on, it is a letter of the survey's alphabet. */
enum { BEYOND_N, NOT_SELECTED, FIRST_LETTER };

/* A position as a layer keeps it. */
typedef struct {
    double value, selected;
} sighting;

typedef struct {
    chunk_buffer positions;
    buffer sightings;
} layer_sightings;

typedef struct {
    double key;
    uint32_t *terms; /* [b - c] */
    size_t capacity;
    uint32_t end; /* the b with a = b, which shadows the rest of the column; or 0 */
} column_of_positions;

typedef struct {
    uint32_t rows, max_c, last_b, min_repeats;
    const expr *of, *where; /* `where` may be NULL */
    bool of_is_gap;
    alphabet values;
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

/* Positions that --where leaves out are kept too: they show how far a column is known. */
static bool add_cases(const void *context, void *state, const expr_block *cases, error *err)
{
    const survey *s = context;
    layer_sightings *layer = state;
    expr_fractions of;
    double selected[EXPR_BLOCK];
    if (!expr_evaluate_fractions(s->of, cases, &of, NULL, err) ||
        (s->where && !expr_evaluate(s->where, cases, selected, err)))
        return false;
    for (size_t i = 0; i < cases->count; i++) {
        const sighting seen = {of.value[i], s->where ? selected[i] : 1};
        uint32_t lengths[MAX_ROWS];
        for (uint32_t r = 0; r < s->rows; r++)
            lengths[r] = cases->columns[r][i];
        if (!chunk_buffer_push(&layer->positions, s->rows, lengths, err) ||
            !buffer_append(&layer->sightings, &seen, sizeof seen, err))
            return false;
    }
    return true;
}

static bool file_layer(void *context, void *state, uint32_t a, error *err)
{
    survey *s = context;
    const layer_sightings *all = state;
    const chunk *layer = &all->positions.view;
    position lower = {.rows = s->rows - 2};
    for (size_t i = 0; i < layer->count; i++) {
        sighting seen;
        memcpy(&seen, all->sightings.bytes + i * sizeof seen, sizeof seen);
        for (uint32_t r = 0; r < lower.rows; r++)
            lower.length[r] = layer->length[r + 2][i];
        const uint32_t b = layer->length[1][i], at = b - lower.length[0];
        uint32_t letter;
        column_of_positions *c = column_at(s, &lower, a, err);
        if (!c || !memory_reserve(&c->terms, &c->capacity, at + 1, sizeof(uint32_t), err) ||
            !alphabet_letter(&s->values, seen.value, &letter, err))
            return false;
        c->terms[at] = seen.selected == 1 ? FIRST_LETTER + letter : NOT_SELECTED;
        if (a == b) c->end = b;
    }
    return true;
}

static void release_layer(void *state)
{
    layer_sightings *layer = state;
    chunk_buffer_clear(&layer->positions);
    buffer_clear(&layer->sightings);
}

/* A layer has at most one position in each column, and a column's array grows by half. */
static holding survey_holds(const void *context, pass_size size)
{
    const survey *s = context;
    const double columns = rules_count_positions(s->rows - 2, MIN(s->max_c, size.n));
    const double gaps = MIN(columns * MIN(s->last_b, size.n), size.layer_positions * size.n);
    return (holding){.per_layer = chunk_buffer_bytes(s->rows + sizeof(sighting) / sizeof(uint32_t),
                                                     MIN(columns, size.layer_positions)),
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

/* The terms are those that are selected, before the first that is not known. */
typedef struct {
    size_t known, terms;
    period found;
    size_t start_at; /* the b - c of the period's first term */
} reading;

static bool read_column(const column_of_positions *c, uint32_t min_repeats, reading *r, error *err)
{
    *r = (reading){0};
    while (r->known < c->capacity && c->terms[r->known] != BEYOND_N)
        r->known++;
    uint32_t *selected = memory_array(r->known + 1, sizeof *selected, err);
    if (!selected) return false;
    for (size_t at = 0; at < r->known; at++)
        if (c->terms[at] != NOT_SELECTED) selected[r->terms++] = c->terms[at];
    const bool ok = eventual_period(selected, r->terms, min_repeats, &r->found, err);
    for (size_t passed = 0; ok && r->found.length; r->start_at++)
        if (c->terms[r->start_at] != NOT_SELECTED && passed++ == r->found.start) break;
    free(selected);
    return ok;
}

static bool add_column(survey *s, report_table *t, const position *lower, error *err)
{
    bool ended;
    reading r;
    const column_of_positions *c =
        find_end(s, lower, &ended, err) ? column_at(s, lower, MAX_LENGTH, err) : NULL;
    if (!c || !read_column(c, s->min_repeats, &r, err)) return false;
    if (s->where && r.terms == 0) return true;
    ended = ended || c->end;
    const period p = ended ? (period){0} : r.found;
    for (uint32_t row = 0; row < lower->rows; row++)
        CELLS(t, NUM(lower->length[row]));
    CELLS(t, STR(ended ? "ends" : p.length ? "observed" : "not settled"));
    s->ended += ended;
    s->observed += p.length > 0;
    s->unsettled += !ended && p.length == 0;
    const cell last_b = r.known ? NUM(lower->length[0] + r.known - 1) : BLANK;
    if (!p.length) {
        CELLS(t, BLANK, BLANK, BLANK, BLANK, last_b);
        return true;
    }
    const size_t repeats = (r.terms - p.start) / p.length;
    CELLS(t, NUM(p.length), NUM(lower->length[0] + r.start_at), NUM(repeats),
          NUM(alphabet_value(&s->values, c->terms[r.start_at] - FIRST_LETTER)), last_b);
    period_count *count = map_record(&s->counts, (double)p.length, sizeof *count, err);
    if (count) count->columns++;
    return count != NULL;
}

static void add_totals(survey *s, report *out)
{
    report_table *t = report_add_table(out, "periods", "The periods observed");
    t->role = TABLE_EVIDENCE;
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
    t->role = TABLE_DETAIL;
    COLUMNS(t, INTEGER("max_c"), INTEGER("ends"), INTEGER("observed"), INTEGER("not_settled"),
            INTEGER("longest"), INTEGER("multiples_of_7"));
    CELLS(t, NUM(s->max_c), NUM(s->ended), NUM(s->observed), NUM(s->unsettled), NUM(longest),
          NUM(sevens));
    report_summary(out,
                   "Of the %s with a third row up to %u, a period is observed in %zu, an end in "
                   "%zu, and neither in %zu.%s",
                   quote_count(s->observed + s->ended + s->unsettled, "column").text, s->max_c,
                   (size_t)s->observed, (size_t)s->ended, (size_t)s->unsettled,
                   s->observed > 0
                       ? text_format(" The longest period is %s.", QUOTE(t, 0, "longest")).text
                       : "");
    report_caution(
        out,
        "An end is certain. A period is only observed: it holds at least %u times over the last "
        "two thirds of the column, and may yet break. %s at its start.",
        s->min_repeats, s->of_is_gap ? "gap is a - b" : "value is that");
}

static bool add_columns(survey *s, report *out, const periods_options *o, uint32_t n, error *err)
{
    report_table *t =
        report_add_table(out, "columns", "The period of %s in b for each column, up to n = %u%s%s",
                         o->of ? o->of : "a - b", n, o->cases.scope.where ? ", where " : "",
                         o->cases.scope.where ? o->cases.scope.where : "");
    t->role = TABLE_EVIDENCE;
    for (uint32_t r = 2; r < s->rows; r++)
        COLUMNS(t, INTEGER(row_name_of(r, s->rows).text));
    COLUMNS(t, TEXT("status"), INTEGER("period"), INTEGER("start_b"), INTEGER("repeats"),
            s->of_is_gap ? INTEGER("gap") : GENERAL("value", 12), INTEGER("last_b"));
    for (uint32_t c = 0; c <= s->max_c; c++) {
        position lower = {.rows = s->rows - 2, .length = {c}};
        do {
            if (!add_column(s, t, &lower, err)) return false;
        } while (rules_next_position(&lower, 1));
    }
    add_totals(s, out);
    return true;
}

static bool take_survey(const request *r, source *data, survey *s, error *err)
{
    const periods_options *o = r->options;
    const short_text is_short = text_format("r3 <= %u and r2 <= %u", s->max_c, s->last_b);
    const case_consumer to = {s,          sizeof(layer_sightings), add_cases,
                              file_layer, release_layer,           survey_holds};
    const question_spec spec = {to,
                                {{o->of ? o->of : "r1 - r2", &s->of, "--of"},
                                 {o->cases.scope.where, &s->where, "--where", true}},
                                &domain_positions,
                                is_short.text};
    query *q = query_of(r, data, &o->cases.scope, &spec, err);
    const bool ok = q && source_require_whole(data, err) && query_run(q, err);
    query_close(q);
    return ok;
}

static bool prove(const request *r, source *data, report *out, error *err)
{
    const periods_options *o = r->options;
    const report_format format = output_format(&r->output, FORMAT_TEXT);
    const uint64_t usual =
        format == FORMAT_TEXT || format == FORMAT_LATEX ? BLOCK_FOR_PEOPLE : UINT32_MAX;
    output saved;
    if (o->certificate && !output_open(&saved, o->certificate, err)) return false;
    column_proof proof;
    const bool ok =
        source_prove(data, o->max_c.value, VALUE_OR(o->max_d, MAX_LENGTH), &proof, err) &&
        report_proof(out, &proof, VALUE_OR(o->max_block, usual), err);
    if (ok && o->certificate) write_certificate(saved.file, &proof);
    proof_clear(&proof);
    return o->certificate ? output_close(&saved, ok, err) : ok;
}

static bool show_saved(const request *r, source *data, report *out, error *err)
{
    const periods_options *o = r->options;
    if (o->cases.scope.where)
        return FAIL(err,
                    "%s has the periods of a - b alone; to select among its columns, use "
                    "`chomp list` with --over columns",
                    data->name);
    request_unused(r, &o->max_b, "on proved columns");
    request_unused(r, &o->min_repeats, "on proved columns");
    request_unused(r, &o->cases.scope.threshold, "on proved columns");
    column_proof saved;
    const uint32_t max_c = VALUE_OR(o->max_c, source_saved_columns(data)->max_c);
    const bool ok =
        source_prove(data, max_c, MAX_LENGTH, &saved, err) && report_proof(out, &saved, 0, err);
    proof_clear(&saved);
    return ok;
}

/* Otherwise each column of the positions is a sequence. */
static bool has_one_sequence(const periods_options *o, const source *data)
{
    return o->cases.against || scope_domain(&o->cases.scope, data) != &domain_positions;
}

static bool find_one_period(const request *r, source *data, report *out, error *err)
{
    const periods_options *o = r->options;
    if (scope_domain(&o->cases.scope, data)->is_sequence)
        request_unused(r, &o->max_c, "on one sequence, except over columns");
    request_unused(r, &o->max_b, "on one sequence");
    return sequence_period(r, data, &o->cases, o->of, o->range, o->min_repeats, out, err);
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const periods_options *o = r->options;
    if (o->proves) return prove(r, data, out, err);
    if (has_one_sequence(o, data)) return find_one_period(r, data, out, err);
    if (o->range.given)
        return FAIL(
            err,
            "a column needs all the layers; --max-b cuts it short, and --where selects from it");
    if (source_saved_columns(data)) return show_saved(r, data, out, err);
    if (!source_require_rows(data, 3, MAX_ROWS, err)) return false;
    survey s = {.rows = data->rows,
                .of_is_gap = !o->of,
                .max_c = MIN(VALUE_OR(o->max_c, data->rows <= 4 ? 40 : 5), data->n),
                .last_b = MIN(VALUE_OR(o->max_b, data->n), data->n),
                .min_repeats = o->min_repeats};
    const double columns = rules_count_positions(s.rows - 2, s.max_c);
    if (columns > MOST_OBSERVED_COLUMNS)
        return FAIL(err, "--max-c %u makes %.3g columns, and the limit is %d", s.max_c, columns,
                    MOST_OBSERVED_COLUMNS);
    const bool ok = take_survey(r, data, &s, err) && add_columns(&s, out, o, data->n, err);
    for (size_t i = 0; i < s.columns.count; i++)
        free(((column_of_positions *)s.columns.records)[i].terms);
    map_clear(&s.columns);
    map_clear(&s.counts);
    alphabet_clear(&s.values);
    return ok;
}

static bool prepare_to_prove(request *r, error *err)
{
    const periods_options *o = r->options;
    if (o->of || o->cases.against || o->cases.scope.where || o->range.given ||
        !scope_has_usual_domain(&o->cases.scope))
        return FAIL(
            err,
            "only a - b is proved: --of, --against, --where, --range and --over need a source, "
            "in which to observe");
    if (o->certificate && output_same_place(o->certificate, r->output.path))
        return FAIL(err, "the certificate and the report need a file each");
    if (o->certificate && o->max_d.given)
        return FAIL(err,
                    "a certificate is of all the columns up to --max-c, so it takes no --max-d");
    request_unused(r, &o->max_b, "on a proof, which is for all b");
    request_unused(r, &o->min_repeats, "on a proof");
    request_unused(r, &o->cases.scope.threshold, "on a proof");
    request_columns_suffice(r);
    r->only_proves = true;
    return o->max_c.given ||
           FAIL(err, "give --max-c C to prove the periods, or a source to observe them in");
}

static bool prepare(request *r, error *err)
{
    periods_options *o = r->options;
    o->proves = !request_names_source(r) &&
                !(o->of && !domain_is_layered(domain_kinds[o->cases.scope.over]));
    if (o->proves) return prepare_to_prove(r, err);
    request_unused(r, &o->max_block, "with a source");
    request_unused(r, &o->max_d, "with a source");
    request_unused(r, &o->certificate, "with a source");
    const domain_kind *kind = domain_kinds[o->cases.scope.over];
    const bool is_usual = scope_has_usual_domain(&o->cases.scope);
    if (!is_usual && domain_is_layered(kind) && !kind->is_sequence)
        return FAIL(err, "periods are found over positions or over layers, columns or records");
    o->cases.scope.max_c = o->max_c;
    if (o->of) return sequence_prepare(r, &o->cases, o->range, err);
    if (o->cases.against) return FAIL(err, "--against needs --of");
    r->source.other_tables.kind = SOURCE_COLUMNS;
    return is_usual || FAIL(err, "--over %s needs --of, as in: --of high", kind->name);
}

static const option options[] = {
    SOURCE_OPTIONS,
    {"of", "EXPR", "the quantity whose period is sought (default: a - b)",
     FIELD(periods_options, of)},
    OPTION_AGAINST(periods_options, cases.against),
    OPTION_OVER_OR(periods_options, cases.scope.over, "positions"),
    {"where", "EXPR", "only the cases in which this is true",
     FIELD(periods_options, cases.scope.where)},
    {"range", "LO:HI", "the part of one sequence's axis to use (default: all)",
     FIELD(periods_options, range)},
    OPTION_LET(periods_options, cases.scope.definitions),
    OPTION_THRESHOLD_AT(periods_options, cases.scope.threshold),
    {"max-c", "C",
     "take the columns with c <= C (with a source, the default is 40, or 5 above four rows)",
     FIELD(periods_options, max_c), .most = MAX_LENGTH},
    {"max-d", "D",
     "prove only the columns whose rows below the third are no longer than this, which reaches "
     "much further in c",
     FIELD(periods_options, max_d), .most = MAX_LENGTH},
    {"max-block", "COUNT",
     "cut a proved block short after so many values; 0 leaves the blocks out (default: 12 in text "
     "and LaTeX, otherwise all)",
     FIELD(periods_options, max_block), .most = UINT32_MAX},
    {"certificate", "FILE", "save what the proof rests on, for `chomp verify`",
     FIELD(periods_options, certificate), .file = WRITES_FILE},
    {"max-b", "B", "look no further than this b", FIELD(periods_options, max_b),
     .most = MAX_LENGTH},
    {"min-repeats", "R", "how often a period must repeat", FIELD(periods_options, min_repeats),
     .initial = "3", .least = 2, .most = MAX_LENGTH},
    REPORT_OPTIONS,
    {0},
};

const command command_periods = {
    .name = "periods",
    .operands = "--max-c C | SOURCE",
    .summary = "prove that a - b is periodic in b, for fixed (c, d)",
    .description =
        "With --max-c and no source, proves for each column (c, d) either that it has finitely "
        "many P-positions, or that a - b becomes periodic in b. It gives the least period, the b "
        "at which the period starts, and the block of values that repeats. With a source, it only "
        "observes periods in the data, and an observed period can still break. It then looks at a "
        "- b or at --of, and counts a period in the terms that --where selects. With --over "
        "layers, or with --of E --against X on records, there is a single sequence. Given a CSV "
        "file of proved columns that it wrote earlier, it shows that file.",
    .example = "chomp periods --max-c 8",
    .options = options,
    .options_size = sizeof(periods_options),
    .needs = NEEDS_LAYERS,
    .prepare = prepare,
    .analyse = analyse,
};
