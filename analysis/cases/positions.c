/* Lists positions. They are too many to pass through a report, except for a few. */
#include "analysis/command/command.h"
#include "analysis/query/query.h"
#include "common/containers/buffer.h"
#include "common/system/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    case_scope scope;
    const char *column;
} positions_options;

enum { NPY_HEADER = 128, NPY_PREFIX = 10 };

/* A length's digits, ready to be copied as one word. */
typedef struct {
    char digits[7];
    uint8_t size;
} numeral;

typedef struct exporter {
    const request *request;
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

static bool add_cases(const void *context, void *state, const expr_block *cases, error *err)
{
    const exporter *e = context;
    buffer *layer = state;
    uint8_t *end = buffer_room(layer, cases->count * e->rows * sizeof(numeral), err);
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

/* Each length is a word, or its digits and a comma; and the buffer grows by half. */
static holding exporter_holds(const void *context, pass_size size)
{
    const exporter *e = context;
    const double width = e->numerals ? floor(log10(size.n)) + 2 : sizeof(uint32_t);
    return (holding){.per_layer = 1.5 * size.layer_positions * e->rows * width};
}

static bool scan(source *data, const positions_options *o, exporter *e, error *err)
{
    const case_consumer to = {e,         sizeof(buffer), add_cases,
                              end_layer, release_layer,  exporter_holds};
    query *q = query_open(e->request, data, &o->scope, err);
    e->count = 0;
    e->request = NULL; /* so that a second pass does not warn again */
    const bool ok = q && query_ask(q, &o->scope, to, err) && query_run(q, err);
    query_close(q);
    return ok;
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

static bool is_row_named(const char *name, uint32_t row, uint32_t rows)
{
    return strcmp(name, row_name_of(row, rows).text) == 0 ||
           strcmp(name, row_name_of(row, MAX_ROWS).text) == 0;
}

/* Tries the condition, so that a mistake in it comes before any output. */
static bool exporter_init(exporter *e, const request *r, source *data, error *err)
{
    const positions_options *o = r->options;
    *e = (exporter){r, data->rows, .column = o->column ? 0 : data->rows - 1};
    while (o->column && !is_row_named(o->column, e->column, e->rows))
        if (++e->column == e->rows)
            return FAIL(err, "--column: there is no row '%.40s'", o->column);
    query *q = query_open(NULL, data, &o->scope, err);
    const bool ok = q && query_ask(q, &o->scope, (case_consumer){0}, err);
    query_close(q);
    return ok;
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
    exporter e;
    if (!exporter_init(&e, r, data, err)) return false;
    e.out = out;
    switch (output_listing_format(&r->output)) {
    case LISTING_TEXT: return export_any_text(r, data, &e, err);
    case LISTING_NPY: return export_npy(data, r->options, &e, err);
    case LISTING_BFILE: e.write = write_terms; return scan(data, r->options, &e, err);
    default: return export_csv(data, r->options, &e, err);
    }
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    exporter e;
    return exporter_init(&e, r, data, err) && tabulate(data, r->options, &e, out, err);
}

static bool prepare(request *r, error *err)
{
    const positions_options *o = r->options;
    const listing_format format = output_listing_format(&r->output);
    if (o->column && format != LISTING_BFILE) return FAIL(err, "--column goes with --format bfile");
    if (format == LISTING_NPY && !r->output.path && isatty(STDOUT_FILENO))
        return FAIL(err, "npy is binary: give -o FILE, or redirect it");
    r->streams = format == LISTING_CSV || format > LISTING_LATEX ||
                 (format == LISTING_TEXT && !r->output.format.given);
    return true;
}

static const option options[] = {
    SOURCE_OPTIONS,
    SELECTION_OPTIONS(positions_options),
    OPTION_LISTING_FORMAT("|npy"),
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
