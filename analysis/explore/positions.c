/* Lists positions. They are too many to pass through a report, except for a few. */
#include "analysis/command/command.h"
#include "analysis/query/cases.h"
#include "common/buffer.h"
#include "common/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    case_scope scope;
    const char *column;
} positions_options;

enum { MOST_IN_A_REPORT = 100000, NPY_HEADER = 128, NPY_PREFIX = 10 };

/* A length's digits, ready to be copied as one word. */
typedef struct {
    char digits[7];
    uint8_t size;
} numeral;

typedef struct exporter {
    expr *where;
    uint32_t rows, column;
    numeral *numerals; /* for CSV; without them, a layer is gathered as 32-bit words */
    uint64_t count;
    output *out;
    report_table *table;
    bool (*write)(struct exporter *e, const buffer *layer, error *err);
} exporter;

static uint8_t *format_text(const exporter *e, const expr_block *cases, uint8_t *end)
{
    const numeral *numerals = e->numerals;
    const uint32_t rows = e->rows;
    for (size_t i = 0; i < cases->count; i++) {
        for (uint32_t r = 0; r < rows; r++) {
            const numeral *number = &numerals[cases->columns[r][i]];
            memcpy(end, number, sizeof *number);
            end += number->size;
            *end++ = ',';
        }
        end[-1] = '\n';
    }
    return end;
}

static uint8_t *format_words(const exporter *e, const expr_block *cases, uint8_t *end)
{
    for (size_t i = 0; i < cases->count; i++)
        for (uint32_t r = 0; r < e->rows; r++, end += sizeof(uint32_t))
            memcpy(end, &cases->columns[r][i], sizeof(uint32_t));
    return end;
}

static bool add_cases(const void *context, void *state, domain over, const expr_block *cases,
                      error *err)
{
    (void)over;
    const exporter *e = context;
    buffer *layer = state;
    selection room;
    cases = cases_select(e->where, cases, &room, err);
    uint8_t *end = cases ? buffer_room(layer, cases->count * e->rows * sizeof(numeral), err) : NULL;
    if (!end) return false;
    end = e->numerals ? format_text(e, cases, end) : format_words(e, cases, end);
    layer->size = (size_t)(end - layer->bytes);
    return true;
}

static bool end_layer(void *context, void *state, uint32_t a, error *err)
{
    (void)a;
    exporter *e = context;
    const buffer *layer = state;
    return layer->size == 0 || e->write(e, layer, err);
}

static void release_layer(void *state)
{
    buffer_clear(state);
}

static bool scan(source *data, const positions_options *o, exporter *e, error *err)
{
    const case_consumer to = {e, sizeof(buffer), add_cases, end_layer, release_layer};
    e->count = 0;
    return cases_scan(data, &o->scope, DOMAIN_BIT(OVER_POSITIONS), &to, err);
}

static uint32_t word_at(const buffer *layer, size_t at)
{
    uint32_t word;
    memcpy(&word, layer->bytes + at, sizeof word);
    return word;
}

static bool count_words(exporter *e, const buffer *layer, error *err)
{
    (void)err;
    e->count += layer->size / (e->rows * sizeof(uint32_t));
    return true;
}

static bool write_bytes(exporter *e, const buffer *layer, error *err)
{
    fwrite(layer->bytes, 1, layer->size, e->out->file);
    return count_words(e, layer, err) && output_check(e->out, err);
}

static bool write_terms(exporter *e, const buffer *layer, error *err)
{
    for (size_t at = e->column * sizeof(uint32_t); at < layer->size;
         at += e->rows * sizeof(uint32_t))
        fprintf(e->out->file, "%" PRIu64 " %u\n", ++e->count, word_at(layer, at));
    return output_check(e->out, err);
}

static bool write_cells(exporter *e, const buffer *layer, error *err)
{
    if (count_words(e, layer, err) && e->count > MOST_IN_A_REPORT)
        return FAIL(
            err,
            "this format takes at most %d positions; use csv or npy, or narrow them with --where",
            MOST_IN_A_REPORT);
    for (size_t at = 0; at < layer->size; at += sizeof(uint32_t))
        CELLS(e->table, NUM(word_at(layer, at)));
    return true;
}

static bool export_csv(source *data, const positions_options *o, exporter *e, error *err)
{
    e->numerals = memory_array(data->n + 1, sizeof(numeral), err);
    if (!e->numerals) return false;
    for (uint32_t value = 0; value <= data->n; value++) {
        char digits[16];
        e->numerals[value].size = (uint8_t)snprintf(digits, sizeof digits, "%u", value);
        memcpy(e->numerals[value].digits, digits, e->numerals[value].size);
    }
    for (uint32_t r = 0; r < e->rows; r++)
        fprintf(e->out->file, "%s%c", row_name_of(r, e->rows).text, r + 1 < e->rows ? ',' : '\n');
    e->write = write_bytes;
    const bool ok = scan(data, o, e, err);
    free(e->numerals);
    return ok;
}

static void write_npy_header(const exporter *e)
{
    const short_text fields =
        text_format("{'descr': '<i4', 'fortran_order': False, 'shape': (%" PRIu64 ", %u), }",
                    e->count, e->rows);
    fprintf(e->out->file, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, NPY_HEADER - NPY_PREFIX, 0,
            NPY_HEADER - NPY_PREFIX - 1, fields.text);
}

/* The header has the count. In a file of our own it is put right afterwards; a stream needs a
 * first pass to count. */
static bool export_npy(source *data, const positions_options *o, exporter *e, error *err)
{
    const bool can_rewind = *e->out->temporary;
    e->write = count_words;
    if (!can_rewind && !scan(data, o, e, err)) return false;
    write_npy_header(e);
    e->write = write_bytes;
    if (!scan(data, o, e, err)) return false;
    if (can_rewind && fseek(e->out->file, 0, SEEK_SET) == 0) write_npy_header(e);
    return true;
}

static bool exporter_init(exporter *e, source *data, const positions_options *o, error *err)
{
    const expr_vocabulary names = cases_vocabulary(OVER_POSITIONS, data);
    range layers = VALUE_OR(o->scope.range, ((range){1, data->n}));
    *e = (exporter){.rows = data->rows, .column = o->column ? 0 : data->rows - 1};
    while (o->column && strcmp(o->column, names.variables[e->column].name) != 0 &&
           strcmp(o->column, names.variables[e->column].alias) != 0)
        if (++e->column == e->rows)
            return FAIL(err, "--column: there is no row '%.40s'", o->column);
    return source_clip(data, &layers, err) &&
           cases_parse_where(o->scope.where, &names, &e->where, err);
}

static bool tabulate(source *data, const positions_options *o, exporter *e, report *out, error *err)
{
    e->table = report_add_table(out, "positions", "P-positions of %u rows, in lexicographic order",
                                data->rows);
    e->write = write_cells;
    for (uint32_t row = 0; row < e->rows; row++)
        COLUMNS(e->table, INTEGER(row_name_of(row, e->rows).text));
    return scan(data, o, e, err);
}

/* For -o FILE.txt. CSV is text too, so it serves where the positions are too many to align. */
static bool export_any_text(const request *r, source *data, exporter *e, error *err)
{
    report aligned = {0};
    const bool ok = tabulate(data, r->options, e, &aligned, err) &&
                    report_render(&aligned, FORMAT_TEXT, NULL, e->out->file, err);
    report_clear(&aligned);
    if (e->count <= MOST_IN_A_REPORT) return ok;
    say(r->messages, "note", "%s gets CSV, since aligned text takes at most %d positions",
        r->output.path, MOST_IN_A_REPORT);
    return export_csv(data, r->options, e, err);
}

static bool stream(const request *r, source *data, output *out, error *err)
{
    const positions_options *o = r->options;
    exporter e;
    if (!exporter_init(&e, data, o, err)) return false;
    e.out = out;
    bool ok;
    switch (output_listing_format(&r->output)) {
    case LISTING_TEXT: ok = export_any_text(r, data, &e, err); break;
    case LISTING_NPY: ok = export_npy(data, o, &e, err); break;
    case LISTING_BFILE:
        e.write = write_terms;
        ok = scan(data, o, &e, err);
        break;
    default: ok = export_csv(data, o, &e, err);
    }
    expr_free(e.where);
    return ok;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    exporter e;
    if (!exporter_init(&e, data, r->options, err)) return false;
    const bool ok = tabulate(data, r->options, &e, out, err);
    expr_free(e.where);
    return ok;
}

static bool prepare(request *r, error *err)
{
    const positions_options *o = r->options;
    const listing_format format = output_listing_format(&r->output);
    if (o->column && format != LISTING_BFILE) return FAIL(err, "--column goes with --format bfile");
    if (format == LISTING_NPY && !r->output.path && isatty(STDOUT_FILENO))
        return FAIL(err, "npy is binary: give -o FILE, or redirect it");
    r->streams = format == LISTING_CSV || format >= LISTING_NPY ||
                 (format == LISTING_TEXT && !r->output.format.given);
    return true;
}

static const option options[] = {
    SOURCE_OPTIONS,
    OPTION_WHERE(positions_options),
    OPTION_CASE_LAYERS(positions_options),
    OPTION_LISTING_FORMAT,
    {"column", "ROW", "the row that a b-file lists (default: the last)",
     FIELD(positions_options, column)},
    OPTION_OUTPUT_FILE,
    {0},
};

const command command_positions = {
    .name = "positions",
    .operands = "SOURCE",
    .summary = "list the P-positions",
    .description = "Prints the P-positions in lexicographic order: as CSV, as a NumPy array, as an "
                   "OEIS b-file of one row, or up to 100,000 of them as a report.",
    .example = "chomp positions -n 50 --where 'c == 6 && d == 3'",
    .options = options,
    .options_size = sizeof(positions_options),
    .needs = NEEDS_POSITIONS,
    .takes_file_as_it_is = true,
    .prepare = prepare,
    .stream = stream,
    .analyse = analyse,
};
