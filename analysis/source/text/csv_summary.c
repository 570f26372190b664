/* Reads the summary that `chomp solve` prints. Users sort, filter and edit such files, so the
 * layers may come in any order and some may be missing. Each value is checked against what a
 * layer can have, which catches most shifted or mislabelled columns. */
#include "analysis/source/text/csv_summary.h"

#include "common/system/memory.h"
#include "common/text/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Where each column of the summary is among a record's fields. */
typedef struct {
    size_t a, count, seed, median[MAX_ROWS], opening[MAX_ROWS];
} summary_fields;

static bool is_of_kind(const char *name, summary_kind kind)
{
    const char *prefix = summary_prefix(kind);
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

bool csv_name_is_known(const char *name)
{
    if (is_of_kind(name, SUMMARY_MEDIAN) || is_of_kind(name, SUMMARY_OPENING)) return true;
    for (uint32_t row = 0; row < MAX_ROWS; row++)
        if (strcmp(name, row_name_of(row, row + 1).text) == 0 ||
            strcmp(name, row_name_of(row, MAX_ROWS).text) == 0)
            return true;
    return strcmp(name, summary_prefix(SUMMARY_COUNT)) == 0 || strcmp(name, "n") == 0;
}

size_t csv_row_column(const record_reader *reader, const char *prefix, uint32_t row)
{
    const short_text lettered = text_format("%s%s", prefix, row_name_of(row, row + 1).text);
    const short_text numbered = text_format("%s%s", prefix, row_name_of(row, MAX_ROWS).text);
    const size_t found = records_column(reader, lettered.text);
    return found < reader->width ? found : records_column(reader, numbered.text);
}

named_rows csv_named_rows(const record_reader *reader)
{
    named_rows rows = {0, reader->width};
    for (uint32_t r = 0; r < MAX_ROWS && rows.stray == reader->width; r++) {
        const size_t column = csv_row_column(reader, "", r);
        if (column < reader->width && r == rows.from_top)
            rows.from_top++;
        else
            rows.stray = column;
    }
    return rows;
}

/* The field that holds a column, under either of its names, or the reader's width. */
static size_t field_of(const record_reader *reader, summary_kind kind, uint32_t row)
{
    const summary_column column = summary_column_of(row + 1, kind, row);
    const size_t found = records_column(reader, column.name);
    return found < reader->width ? found : records_column(reader, column.alias);
}

/* A file of positions may have a column "count" of its own, but then it has the second row too. */
bool csv_is_summary(const record_reader *reader)
{
    const size_t absent = reader->width;
    const bool has_count = field_of(reader, SUMMARY_COUNT, 0) != absent;
    if (field_of(reader, SUMMARY_A, 0) == absent) return false;
    if (field_of(reader, SUMMARY_MEDIAN, 1) != absent)
        return has_count || records_column(reader, SUMMARY_SEED) != absent ||
               records_column(reader, SUMMARY_PERTURBED_COUNT) != absent;
    return has_count && csv_row_column(reader, "", 1) == absent;
}

static bool find_columns(const record_reader *reader, summary_fields *at, uint32_t *rows,
                         error *err)
{
    const char *file = reader->lines.in->name;
    const size_t absent = reader->width;
    at->a = field_of(reader, SUMMARY_A, 0);
    at->count = field_of(reader, SUMMARY_COUNT, 0);
    at->seed = records_column(reader, SUMMARY_SEED);
    if (at->seed != absent) at->count = records_column(reader, SUMMARY_PERTURBED_COUNT);
    if (at->count == absent)
        return FAIL(err, "%s: a summary needs the column '%s'", file,
                    summary_column_of(1, SUMMARY_COUNT, 0).name);
    /* The lowest row that any column mentions gives the number of rows. */
    *rows = 1;
    for (uint32_t r = 1; r < MAX_ROWS; r++) {
        at->median[r] = field_of(reader, SUMMARY_MEDIAN, r);
        at->opening[r] = field_of(reader, SUMMARY_OPENING, r);
        if (at->median[r] != absent || at->opening[r] != absent) *rows = r + 1;
    }
    for (uint32_t r = 1; r < *rows; r++) {
        if (at->median[r] != absent && at->opening[r] != absent) continue;
        const summary_kind missing = at->median[r] == absent ? SUMMARY_MEDIAN : SUMMARY_OPENING;
        return FAIL(err, "%s: a summary of %u rows needs the column '%s'", file, *rows,
                    summary_column_of(*rows, missing, r).name);
    }
    return true;
}

static bool read_row(record_reader *reader, const summary_fields *at, uint32_t r,
                     layer_summary *layer, error *err)
{
    uint64_t opening = NO_OPENING;
    if (!field_is_absent(reader->fields[at->opening[r]]) &&
        !records_whole(reader, at->opening[r], layer->a - 1, &opening, err))
        return false;
    layer->opening[r] = (uint32_t)opening;
    /* Each row is at most as long as the one above, so its median is too. */
    double *median = &layer->median[r];
    if (!records_median(reader, at->median[r], median, err)) return false;
    if (*median < 0 || *median > layer->median[r - 1] || 2 * *median != floor(2 * *median))
        return FAIL_AT_RECORD(reader, err,
                              "%s cannot be the median of row %u: it must be a multiple of 0.5 "
                              "from 0 to %g",
                              reader->fields[at->median[r]], r + 1, layer->median[r - 1]);
    return true;
}

static bool read_layer(record_reader *reader, const summary_fields *at, uint32_t rows,
                       layer_summary *layer, error *err)
{
    uint64_t a, count;
    if (!records_whole(reader, at->a, MAX_LENGTH, &a, err) ||
        !records_whole(reader, at->count, UINT64_C(1) << 53, &count, err))
        return false;
    if (a == 0) return FAIL_AT_RECORD(reader, err, "layers start at a = 1");
    if (count == 0 && rows > 1)
        return FAIL_AT_RECORD(reader, err, "a count of 0, but every layer has (a, a - 1, 0, ...)");
    *layer = layer_without_openings((uint32_t)a, rows, count);
    for (uint32_t r = 1; r < rows; r++)
        if (!read_row(reader, at, r, layer, err)) return false;
    return true;
}

/* The last field of a perturbed summary is its seed, so a row that is cut short fails here. */
static bool read_seed(record_reader *reader, const summary_fields *at, summary *all, error *err)
{
    if (at->seed == reader->width) return true;
    uint64_t seed;
    if (!records_whole(reader, at->seed, UINT32_MAX, &seed, err)) return false;
    if (seed == 0 || (all->seed != 0 && seed != all->seed))
        return FAIL_AT_RECORD(reader, err, "a perturbed summary has one seed, which is not 0");
    all->seed = (uint32_t)seed;
    return true;
}

static void note_last_row(const record_reader *reader, uint32_t rows, const layer_summary *layer,
                          last_row *last)
{
    for (size_t i = 0; i < summary_column_count(rows); i++) {
        const summary_column column = summary_column_at(rows, i);
        if (records_end_within(reader, field_of(reader, column.kind, column.row)))
            *last = (last_row){.line = reader->lines.number, .column = column, .layer = *layer};
    }
}

static int by_a(const void *x, const void *y)
{
    const layer_summary *p = x, *q = y;
    return (p->a > q->a) - (p->a < q->a);
}

bool csv_read_summary(record_reader *reader, uint32_t n, summary *all, last_row *last, error *err)
{
    summary_fields at;
    if (!find_columns(reader, &at, &all->rows, err)) return false;
    bool *seen = memory_array(MAX_LENGTH + 1, sizeof *seen, err);
    bool ok = seen != NULL;
    while (ok && !records_ended(reader)) {
        layer_summary layer;
        ok = read_seed(reader, &at, all, err) && read_layer(reader, &at, all->rows, &layer, err) &&
             (!seen[layer.a] || FAIL_AT_RECORD(reader, err, "layer %u appears twice", layer.a)) &&
             (layer.a > n || summary_append(all, &layer, err));
        if (!ok) break;
        seen[layer.a] = true;
        if (reader->lines.unfinished && layer.a <= n && all->seed == 0)
            note_last_row(reader, all->rows, &layer, last);
        ok = records_next(reader, err);
    }
    free(seen);
    if (!ok) return false;
    if (all->count == 0)
        return FAIL(err, "%s has no layer with a <= %u", reader->lines.in->name, n);
    qsort(all->layers, all->count, sizeof *all->layers, by_a);
    return true;
}
