/* Each batch is encoded on whichever core has it (listed_values.h), and the batches are then
 * written in order. A format is therefore an encoder, a header and a writer. */
#include "analysis/cases/listing.h"

#include "analysis/cases/leaders.h"
#include "common/report/quote.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

typedef struct lister lister;

typedef struct {
    uint64_t cases;
    buffer bytes;
} encoded_batch;

/* Any of these may be NULL. */
typedef struct {
    case_encoder *encode;
    void (*begin)(lister *l);
    bool (*write)(lister *l, const encoded_batch *batch, error *err);
} listing_writer;

struct lister {
    const listing *what;
    const listing_writer *writer;
    const query *query;
    listed_values values;
    bool has_begun;
    uint64_t cases; /* that have been written */
    /* Each of these is for some formats only. */
    output *out;
    const char *npy_type;
    uint64_t npy_cases;
    report *report;
    report_table *table;
};

static bool add_cases(const void *context, void *state, const expr_block *cases, error *err)
{
    const lister *l = context;
    encoded_batch *batch = state;
    batch->cases += cases->count;
    return !l->writer->encode || l->writer->encode(&l->values, cases, &batch->bytes, err);
}

/* The header waits for the first cases, so that a refusal comes before any output. */
static void begin(lister *l)
{
    if (!l->has_begun && l->writer->begin) l->writer->begin(l);
    l->has_begun = true;
}

static bool end_batch(void *context, void *state, uint32_t last, error *err)
{
    (void)last;
    lister *l = context;
    const encoded_batch *batch = state;
    if (batch->cases == 0) return true;
    begin(l);
    const bool ok = !l->writer->write || l->writer->write(l, batch, err);
    l->cases += batch->cases;
    return ok;
}

static void release_batch(void *state)
{
    buffer_clear(&((encoded_batch *)state)->bytes);
}

/* A guess, for a buffer that grows by half. A condition may select few cases, so it is given the
 * benefit of the doubt. */
static holding lister_holds(const void *context, pass_size size)
{
    enum { BYTES_OF_A_REAL = 20 };
    const lister *l = context;
    const double bytes_of_a_length = floor(log10(size.n)) + 2;
    double width = 0;
    for (size_t c = 0; c < l->values.count; c++)
        width +=
            expr_type_of(l->values.values[c]) == EXPR_NUMBER ? BYTES_OF_A_REAL : bytes_of_a_length;
    return (holding){.per_layer = l->what->scope->where ? 0 : 1.5 * size.layer_positions * width};
}

static bool write_leaders(lister *l, leaders *best, query *q, error *err)
{
    if (!leaders_find(best, q, err)) return false;
    const leader_list *all = &best->all;
    for (size_t i = 0; i < all->count; i++)
        if (!end_batch(l, &(encoded_batch){1, all->items[i].bytes}, 0, err)) return false;
    return true;
}

/* `r` is NULL for a second pass, so that it does not warn again. */
static bool run_pass(lister *l, const listing_writer *writer, const request *r, source *data,
                     error *err)
{
    question_spec spec = {
        {l, sizeof(encoded_batch), add_cases, end_batch, release_batch, lister_holds}};
    leaders best = {l->what->top, .values = &l->values, .encode = writer->encode};
    const bool selects = l->what->sort || l->what->top;
    if (selects) spec.to = leaders_consumer(&best);
    spec.terms[l->what->count] = (query_term){l->what->sort, &best.key, "--sort"};
    l->values = (listed_values){l->what->count, .digits = l->what->digits};
    for (size_t c = 0; c < l->what->count; c++)
        spec.terms[c] = (query_term){l->what->texts[c], &l->values.values[c]};
    query *q = query_of(r, data, l->what->scope, &spec, err);
    l->query = q;
    l->writer = writer;
    l->has_begun = false;
    l->cases = 0;
    const bool ok = q && listed_values_prepare(&l->values, err) &&
                    (selects ? write_leaders(l, &best, q, err) : query_run(q, err));
    if (ok) begin(l);
    leaders_clear(&best);
    listed_values_clear(&l->values);
    query_close(q);
    return ok;
}

static bool write_bytes(lister *l, const encoded_batch *batch, error *err)
{
    fwrite(batch->bytes.bytes, 1, batch->bytes.size, l->out->file);
    return output_check(l->out, err);
}

static void begin_csv(lister *l)
{
    for (size_t c = 0; c < l->what->count; c++) {
        csv_print_field(l->what->headings[c], l->out->file);
        fputc(c + 1 < l->what->count ? ',' : '\n', l->out->file);
    }
}

/* A term's index is known only once the batches before it have been counted. */
static bool write_terms(lister *l, const encoded_batch *batch, error *err)
{
    const char *term = (const char *)batch->bytes.bytes, *end = term + batch->bytes.size;
    for (uint64_t i = 1; i <= batch->cases; i++) {
        const int length = (int)((const char *)memchr(term, '\n', (size_t)(end - term)) - term);
        fprintf(l->out->file, "%" PRIu64 " %.*s\n", l->cases + i, length, term);
        term += length + 1;
    }
    return output_check(l->out, err);
}

enum { NPY_HEADER = 128, NPY_PREFIX = 10 };

static void write_npy_header(const lister *l)
{
    const short_text fields =
        text_format("{'descr': '%s', 'fortran_order': False, 'shape': (%" PRIu64 ", %zu), }",
                    l->npy_type, l->npy_cases, l->what->count);
    fprintf(l->out->file, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, NPY_HEADER - NPY_PREFIX, 0,
            NPY_HEADER - NPY_PREFIX - 1, fields.text);
}

static void begin_npy(lister *l)
{
    l->npy_type = l->values.numerals ? "<i4" : "<f8";
    write_npy_header(l);
}

static void begin_table(lister *l)
{
    const listing *what = l->what;
    l->table = what->caption ? report_add_table(l->report, what->part, "%s", what->caption)
                             : report_add_table(l->report, what->part, "Over %s %s%s%s",
                                                query_domain(l->query)->kind->name,
                                                query_describe(l->query).text,
                                                what->sort ? ", from the greatest " : "",
                                                what->sort ? what->sort : "");
    for (size_t c = 0; c < what->count; c++) {
        const expr_type type = expr_type_of(l->values.values[c]);
        COLUMNS(l->table, type == EXPR_CONDITION ? FLAG(what->headings[c])
                          : type == EXPR_WHOLE   ? INTEGER(what->headings[c])
                                                 : GENERAL(what->headings[c], 12));
    }
}

static bool write_cells(lister *l, const encoded_batch *batch, error *err)
{
    if (l->cases + batch->cases > MOST_IN_A_REPORT)
        return FAIL(
            err, "this format takes at most %d cases; use csv or npy, or narrow them with --where",
            MOST_IN_A_REPORT);
    decode_cells(&batch->bytes, l->table);
    return true;
}

static const listing_writer as_csv = {encode_csv, begin_csv, write_bytes};
static const listing_writer as_bfile = {encode_terms, NULL, write_terms};
static const listing_writer as_npy = {encode_array, begin_npy, write_bytes};
static const listing_writer as_table = {encode_cells, begin_table, write_cells};
static const listing_writer only_counting = {0};

/* The header has the count. In a file of our own it is put right afterwards; a stream needs a
 * first pass to count. */
static bool stream_npy(lister *l, const request *r, source *data, error *err)
{
    const bool can_rewind = *l->out->temporary;
    if (!can_rewind && !run_pass(l, &only_counting, r, data, err)) return false;
    l->npy_cases = l->cases;
    if (!run_pass(l, &as_npy, can_rewind ? r : NULL, data, err)) return false;
    l->npy_cases = l->cases;
    if (can_rewind && fseek(l->out->file, 0, SEEK_SET) == 0) write_npy_header(l);
    return true;
}

static bool fill_report(lister *l, const request *r, source *data, error *err)
{
    if (!run_pass(l, &as_table, r, data, err)) return false;
    report_summary(l->report, "The list has %s.", quote_count(l->cases, "case").text);
    return true;
}

/* For -o FILE.txt. CSV is text too, so it serves where the cases are too many to align. */
static bool stream_any_text(lister *l, const request *r, source *data, error *err)
{
    report aligned = {.digits = l->what->digits};
    l->report = &aligned;
    const bool ok = fill_report(l, r, data, err) &&
                    report_render(&aligned, FORMAT_TEXT, NULL, l->out->file, err);
    report_clear(&aligned);
    l->report = NULL;
    if (l->cases <= MOST_IN_A_REPORT) return ok;
    say(r->messages, "note", "%s gets CSV, since aligned text takes at most %d cases",
        r->output.path, MOST_IN_A_REPORT);
    return run_pass(l, &as_csv, NULL, data, err);
}

static bool stream_in_format(lister *l, const request *r, source *data, error *err)
{
    switch (output_listing_format(&r->output)) {
    case LISTING_TEXT: return stream_any_text(l, r, data, err);
    case LISTING_NPY: return stream_npy(l, r, data, err);
    case LISTING_BFILE: return run_pass(l, &as_bfile, r, data, err);
    default: return run_pass(l, &as_csv, r, data, err);
    }
}

bool listing_stream(const listing *what, const request *r, source *data, output *out, error *err)
{
    lister l = {what, .out = out};
    const bool ok = stream_in_format(&l, r, data, err);
    request_note_streamed(r, l.cases);
    return ok;
}

bool listing_report(const listing *what, const request *r, source *data, report *out, error *err)
{
    lister l = {what, .report = out};
    return fill_report(&l, r, data, err);
}

bool listing_prepare(request *r, error *err)
{
    const listing_format format = output_listing_format(&r->output);
    if (format == LISTING_NPY && !r->output.path && isatty(STDOUT_FILENO))
        return FAIL(err, "npy is binary: give -o FILE, or redirect it");
    r->streams = format == LISTING_CSV || format > LISTING_LATEX ||
                 (format == LISTING_TEXT && !r->output.format.given);
    return true;
}
