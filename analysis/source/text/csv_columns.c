#include "analysis/source/text/csv_columns.h"

#include "analysis/source/text/csv_summary.h"
#include "solver/rules/rules.h"

#include <string.h>

enum { UPPER_ROWS = 2 };

typedef enum { STATUS, PERIOD, START_B, GAP, LAST_B, FACTS } fact;

static const char *const fact_names[FACTS] = {"status", "period", "start_b", "gap", "last_b"};

/* Where each stands in a record. */
typedef struct {
    uint32_t lower_rows;
    size_t rows[MAX_ROWS], facts[FACTS];
} layout;

static layout layout_of(const record_reader *reader)
{
    layout at = {0};
    for (; UPPER_ROWS + at.lower_rows < MAX_ROWS; at.lower_rows++) {
        at.rows[at.lower_rows] = csv_row_column(reader, "", UPPER_ROWS + at.lower_rows);
        if (at.rows[at.lower_rows] == reader->width) break;
    }
    for (fact f = 0; f < FACTS; f++)
        at.facts[f] = records_column(reader, fact_names[f]);
    return at;
}

bool csv_has_columns(const record_reader *reader)
{
    const layout at = layout_of(reader);
    for (fact f = 0; f < FACTS; f++)
        if (at.facts[f] == reader->width) return false;
    return at.lower_rows > 0;
}

static bool read_lower_rows(record_reader *reader, const layout *at, position *lower, error *err)
{
    *lower = (position){.rows = at->lower_rows};
    for (uint32_t r = 0; r < lower->rows; r++) {
        uint64_t length;
        if (!records_whole(reader, at->rows[r], r ? lower->length[r - 1] : MAX_LENGTH, &length,
                           err))
            return false;
        lower->length[r] = (uint32_t)length;
    }
    return true;
}

static bool read_column(record_reader *reader, const layout *at, proved_column *c, error *err)
{
    const uint64_t most = UINT64_C(1) << 53;
    const size_t *field = at->facts;
    const char *status = reader->fields[field[STATUS]];
    *c = (proved_column){.ends = strcmp(status, "ends") == 0, .last_b = NEVER};
    if (!read_lower_rows(reader, at, &c->lower, err)) return false;
    if (c->ends)
        return field_is_absent(reader->fields[field[LAST_B]]) ||
               records_whole(reader, field[LAST_B], most, &c->last_b, err);
    if (strcmp(status, "proved") != 0)
        return FAIL_AT_RECORD(reader, err,
                              "the status is '%.30s', so this is not a table of proved columns; "
                              "read it with --over records",
                              status);
    return records_whole(reader, field[PERIOD], most, &c->period, err) &&
           records_whole(reader, field[START_B], most, &c->start_b, err) &&
           records_whole(reader, field[GAP], MAX_LENGTH, &c->first_gap, err) &&
           (c->period > 0 || FAIL_AT_RECORD(reader, err, "a period cannot be 0"));
}

static bool add_column(record_reader *reader, const layout *at, column_proof *p, size_t *capacity,
                       error *err)
{
    if (!memory_reserve(&p->columns, capacity, p->count + 1, sizeof *p->columns, err)) return false;
    proved_column *c = &p->columns[p->count++];
    if (!read_column(reader, at, c, err)) return false;
    if (p->count > 1 && position_compare(&c[-1].lower, &c->lower) >= 0)
        return FAIL_AT_RECORD(reader, err,
                              "the columns are out of order; read the file with --over records");
    p->max_c = c->lower.length[0];
    p->max_d = at->lower_rows > 1 ? MAX(p->max_d, c->lower.length[1]) : p->max_c;
    return true;
}

/* The columns are distinct and within the bounds, so it is enough to count them. */
static bool is_whole(const column_proof *p)
{
    const uint32_t lower_rows = p->rows - UPPER_ROWS;
    const double with_short_c = rules_count_positions(lower_rows, p->max_d);
    const double with_each_long_c = rules_count_positions(lower_rows - 1, p->max_d);
    return (double)p->count == with_short_c + (p->max_c - p->max_d) * with_each_long_c;
}

bool csv_read_columns(record_reader *reader, column_proof *saved, error *err)
{
    const layout at = layout_of(reader);
    size_t capacity = 0;
    *saved = (column_proof){.rows = UPPER_ROWS + at.lower_rows};
    while (!records_ended(reader))
        if (!add_column(reader, &at, saved, &capacity, err) || !records_next(reader, err))
            return false;
    return is_whole(saved) ||
           FAIL(err, "%s lacks some of the columns up to c = %u; read it with --over records",
                reader->lines.in->name, saved->max_c);
}
