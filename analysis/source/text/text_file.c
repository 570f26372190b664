/* Names decide where there are any: a header that names a row never has another column taken for
 * a row by its place. Where no row is named, the values decide, since most of a file of positions
 * could be P-positions, even if some rows are wrong on purpose.
 *
 * A pipe cannot be read twice, so the evidence comes from trial readers on the input's first piece,
 * which is in memory. The real reader is opened last, and so stands at the first record. */
#include "analysis/source/text/text_file.h"

#include "analysis/source/sorter.h"
#include "analysis/source/text/csv_summary.h"

#include <stdlib.h>
#include <string.h>

/* What the first records show. */
typedef struct {
    size_t width, records, positions, maybe_p;
    bool counts_up;           /* the first field does, by ones */
    bool counts_past_one_row; /* a column "count" is too large for the game of one row */
    bool repeats;             /* two records in a row give the same position */
} sample;

/* Exact for one and two rows. */
static bool may_be_p(const position *p)
{
    return p->rows <= 2 ? p->length[0] == p->length[1] + 1 : p->length[0] <= longest_in_row(p, 0);
}

/* From the named rows, or with no header from every field but the paper's fifth, which repeats a.
 */
static bool read_position(record_reader *reader, position *p)
{
    const bool repeats_a = reader->width == 5 && strcmp(reader->fields[0], reader->fields[4]) == 0;
    const size_t rows =
        reader->has_header ? csv_named_rows(reader).from_top : reader->width - repeats_a;
    *p = (position){.rows = (uint32_t)MIN(rows, MAX_ROWS)};
    error no_position;
    for (uint32_t r = 0; r < p->rows; r++) {
        const size_t column = reader->has_header ? csv_row_column(reader, "", r) : r;
        uint64_t length;
        if (!records_whole(reader, column, MAX_LENGTH, &length, &no_position)) return false;
        p->length[r] = (uint32_t)length;
    }
    return lengths_are_a_position(p, &no_position);
}

/* The game of one row has a single P-position, which is in its first layer. */
static bool count_is_past_one_row(const record_reader *reader)
{
    const size_t a = records_column(reader, "a"), count = records_column(reader, "count");
    if (a >= reader->count || count >= reader->count || MAX(a, count) >= reader->width)
        return false;
    return strtod(reader->fields[count], NULL) > (strtod(reader->fields[a], NULL) == 1);
}

/* A fault ends the sample, and is left for the real reader to report. */
static sample take_sample(record_reader *reader)
{
    enum { MOST_SAMPLED = 100 };
    sample s = {.width = reader->width, .counts_up = true};
    const double first = strtod(reader->fields[0], NULL);
    position previous = {0}, p;
    error fault;
    do {
        s.counts_up &= strtod(reader->fields[0], NULL) == first + (double)s.records;
        s.records++;
        s.counts_past_one_row |= count_is_past_one_row(reader);
        if (!read_position(reader, &p)) continue;
        s.positions++;
        s.maybe_p += may_be_p(&p);
        s.repeats |= memcmp(p.length, previous.length, sizeof p.length) == 0;
        previous = p;
    } while (s.records < MOST_SAMPLED && records_next(reader, &fault) && !records_ended(reader));
    return s;
}

static bool is_positions(const sample *s, uint32_t rows)
{
    return s->records > 0 && (rows == s->width || 2 * s->maybe_p >= s->records);
}

/* Under a line that could be a header, the evidence must be better. A listing often repeats itself,
 * and one column of mostly ones is not the game of one row, which has a single P-position. */
static bool is_positions_below_title(const sample *s, uint32_t rows)
{
    const bool is_doubtful = s->repeats || (s->width == 1 && s->records > 1);
    return is_positions(s, rows) && (rows == s->width || !is_doubtful);
}

/* One or two wrong positions may count up by chance. */
static bool is_b_file(const record_reader *reader, const sample *s, uint32_t rows)
{
    return reader->width == 2 && reader->row_names == ROW_NAMES_NONE &&
           strchr(" \t", reader->separator) && s->counts_up &&
           s->records >= (s->positions == s->records ? 3 : 2) && !is_positions(s, rows);
}

/* Whether `a` has no company but pandas' unnamed index, or the paper's n, which repeats it. */
static bool first_row_is_alone(const record_reader *reader)
{
    const size_t a = csv_row_column(reader, "", 0), n = records_column(reader, "n");
    for (size_t i = 0; i < reader->width; i++) {
        const bool repeats_a = i == n && strcmp(reader->fields[n], reader->fields[a]) == 0;
        if (i != a && *reader->names[i] && !repeats_a) return false;
    }
    return true;
}

/* A row past a gap, as in a,b,d, is something else only if the rows above the gap are positions by
 * themselves. Where the sample does not refute that, csv_positions.c keeps watch. */
static text_kind kind_by_names(const record_reader *reader, const sample *s, uint32_t rows)
{
    /* The header of `list 'a, count'` is also that of a summary of one row. */
    const bool has_second_row = csv_row_column(reader, "median_", 1) < reader->width;
    if (csv_is_summary(reader))
        return has_second_row || !s->counts_past_one_row ? TEXT_SUMMARY : TEXT_RECORDS;
    const named_rows named = csv_named_rows(reader);
    if (named.from_top == 0 || (named.stray < reader->width && s->repeats)) return TEXT_RECORDS;
    return named.from_top > 1 || rows == 1 || first_row_is_alone(reader) ? TEXT_POSITIONS
                                                                         : TEXT_RECORDS;
}

typedef struct {
    bool has_header, is_list, names_a_row, is_b_file;
    uint64_t first_line; /* of the data; 0 if the trial found none */
    char separator;
    sample values;
} trial;

static bool try_reading(const input *in, header_place header, uint32_t rows, trial *t, error *err)
{
    input piece;
    if (!input_of_bytes(&piece, in->bytes, in->size, in->name, err)) return false;
    error fault;
    record_reader *reader = records_open_at(&piece, csv_name_is_known, header, &fault);
    *t = (trial){0};
    if (reader)
        *t = (trial){reader->has_header, reader->is_list, .first_line = reader->lines.number,
                     .separator = reader->separator};
    if (reader && !reader->is_list) {
        const named_rows named = csv_named_rows(reader);
        t->names_a_row = named.from_top > 0 || named.stray < reader->width;
        t->values = take_sample(reader);
        t->is_b_file = !reader->has_header && is_b_file(reader, &t->values, rows);
    }
    records_close(reader);
    input_close(&piece);
    return true;
}

/* Looks for a header among what `t` took for titles. If there is one, `t` becomes its trial. */
static bool find_header(const input *in, uint32_t rows, trial *t, header_place *header, error *err)
{
    input piece;
    if (!input_of_bytes(&piece, in->bytes, in->size, in->name, err)) return false;
    const header_place found = records_find_header(&piece, csv_name_is_known, t->first_line);
    input_close(&piece);
    if (!found.line) return true;
    trial below;
    if (!try_reading(in, found, rows, &below, err)) return false;
    if (!below.names_a_row && is_positions_below_title(&t->values, rows)) return true;
    *header = found;
    *t = below;
    return true;
}

/* Many b-files start with "0 1", which is also how pandas heads two columns. */
static bool find_first_term(const input *in, uint32_t rows, trial *t, header_place *start,
                            error *err)
{
    if (t->has_header || t->is_list || t->first_line < 2) return true;
    const header_place above = {t->first_line - 1, t->separator, .is_record = true};
    trial longer;
    if (!try_reading(in, above, rows, &longer, err)) return false;
    if (!longer.is_b_file) return true;
    *start = above;
    *t = longer;
    return true;
}

record_reader *text_file_open(input *in, uint32_t rows, text_kind *kind, error *err)
{
    header_place header = {0};
    trial t;
    if (!try_reading(in, header, rows, &t, err)) return NULL;
    if (!t.has_header && !t.is_list && !find_header(in, rows, &t, &header, err)) return NULL;
    if (!find_first_term(in, rows, &t, &header, err)) return NULL;
    record_reader *reader = records_open_at(in, csv_name_is_known, header, err);
    if (!reader) return NULL;
    if (t.is_b_file) records_name_columns(reader, "n value");
    *kind = reader->is_list      ? TEXT_LISTS
            : reader->has_header ? kind_by_names(reader, &t.values, rows)
                                 : TEXT_POSITIONS;
    return reader;
}

static short_text what_it_lacks(const record_reader *reader)
{
    const named_rows named = csv_named_rows(reader);
    const bool numbered = records_column(reader, "r1") < reader->width;
    const row_name next = row_name_of(named.from_top, numbered ? MAX_ROWS : named.from_top + 1);
    if (named.from_top > 0 && csv_row_column(reader, "median_", 1) < reader->width)
        return text_format("a summary needs the column 'count'");
    if (named.from_top > 0 && named.stray < reader->width)
        return text_format("it has no column '%s'; if '%s' is not a row, rename it", next.text,
                           reader->names[named.stray]);
    if (named.from_top > 0 || named.stray < reader->width)
        return text_format("it has no column '%s'", next.text);
    if (reader->has_given_names)
        return text_format("it is a b-file; if it holds positions, give -k 2");
    return text_format("positions have the columns a, b, c, ...");
}

bool text_file_refuse_records(const record_reader *reader, error *err)
{
    char names[600] = "";
    for (size_t i = 0; i < reader->width; i++) {
        const size_t used = strlen(names);
        if (*reader->names[i])
            snprintf(names + used, sizeof names - used, "%s%s", used ? ", " : "",
                     records_name(reader, i));
    }
    return FAIL(err, "%s is a table of records with the names %s, and not of positions: %s",
                reader->lines.in->name, names, what_it_lacks(reader).text);
}
