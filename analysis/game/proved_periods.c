/* The report of a proof of periods. Its parts have the columns of the report of observed
 * periods, so that one script or figure reads both; those that only observation fills are blank
 * or 0. */
#include "analysis/game/proved_periods.h"

#include "common/containers/map.h"
#include "common/report/quote.h"
#include "solver/stream/summary.h"

#include <inttypes.h>
#include <stdlib.h>

/* Of the columns that do not end, among some. */
typedef struct {
    size_t ends, proved, fives, sevens;
    uint64_t longest, latest_start;
} column_tally;

static void tally_column(column_tally *t, const proved_column *c)
{
    t->ends += c->ends;
    if (c->ends) return;
    t->proved++;
    t->fives += c->period % 5 == 0;
    t->sevens += c->period % 7 == 0;
    t->longest = MAX(t->longest, c->period);
    t->latest_start = MAX(t->latest_start, c->start_b);
}

enum { BYTES_FOR_A_GAP = sizeof "65535" };

/* The gaps of one period, as text, or the first `most` of them and then "...". */
static void write_block(const proved_column *c, uint64_t most, char *text)
{
    for (uint64_t i = 0; i < MIN(c->period, most); i++) {
        if (i > 0) *text++ = ' ';
        text = text_put_whole(text, proof_gap(c, c->start_b + i));
    }
    snprintf(text, sizeof " ...", "%s", most > 0 && c->period > most ? " ..." : "");
}

static bool add_columns(report *out, const column_proof *p, uint64_t most_in_block, error *err)
{
    report_table *t = report_add_table(
        out, "columns", "The period of a - b in b for each column, proved for all b");
    t->role = TABLE_EVIDENCE;
    for (uint32_t r = 2; r < p->rows; r++)
        COLUMNS(t, INTEGER(row_name_of(r, p->rows).text));
    COLUMNS(t, TEXT("status"), INTEGER("period"), INTEGER("start_b"),
            UNLESS_EMPTY(INTEGER("repeats")), INTEGER("gap"), INTEGER("last_b"));
    if (most_in_block > 0) COLUMNS(t, TEXT("block"));
    /* Every period divides the cycle, so this has room for the longest block. */
    char *block = memory_array(MIN(p->cycle.length, most_in_block) + 1, BYTES_FOR_A_GAP, err);
    for (const proved_column *c = p->columns; block && c < p->columns + p->count; c++) {
        for (uint32_t r = 0; r + 2 < p->rows; r++)
            CELLS(t, NUM(c->lower.length[r]));
        if (c->ends) {
            CELLS(t, STR("ends"), BLANK, BLANK, BLANK, BLANK,
                  c->last_b == NEVER ? BLANK : NUM(c->last_b));
        } else {
            CELLS(t, STR("proved"), NUM(c->period), NUM(c->start_b), BLANK, NUM(c->first_gap),
                  BLANK);
            if (most_in_block > 0) write_block(c, most_in_block, block);
        }
        if (most_in_block > 0) CELLS(t, c->ends ? BLANK : STR(block));
    }
    const bool ok = block != NULL;
    free(block);
    return ok;
}

/* How many columns have each period. They come in order of c, so the first seen has the least c. */
static bool add_periods(report *out, const column_proof *p, error *err)
{
    typedef struct {
        double length;
        size_t columns, first_c;
    } period_count;
    map counts = {0};
    bool ok = true;
    for (const proved_column *c = p->columns; ok && c < p->columns + p->count; c++) {
        if (c->ends) continue;
        period_count *count = map_record(&counts, (double)c->period, sizeof *count, err);
        ok = count != NULL;
        if (ok && count->columns++ == 0) count->first_c = c->lower.length[0];
    }
    map_sort(&counts, sizeof(period_count));
    report_table *t = report_add_table(out, "periods", "The periods that occur");
    t->role = TABLE_EVIDENCE;
    COLUMNS(t, INTEGER("period"), INTEGER("columns"), INTEGER("first_c"));
    for (size_t i = 0; i < counts.count; i++) {
        const period_count *count = (period_count *)counts.records + i;
        CELLS(t, NUM(count->length), NUM(count->columns), NUM(count->first_c));
    }
    map_clear(&counts);
    return ok;
}

static void add_totals(report *out, const column_proof *p)
{
    report_table *totals = report_add_table(
        out, "totals", "All columns with a third row up to %u%s", p->max_c,
        p->rows > 3 && p->max_d < p->max_c ? text_format(", and a fourth up to %u", p->max_d).text
                                           : "");
    totals->role = TABLE_DETAIL;
    report_table *growth = report_add_table(out, "growth", "The same for each smaller bound");
    growth->role = TABLE_BULK;
    COLUMNS(growth, INTEGER("max_c"), INTEGER("ends"), INTEGER("proved"), INTEGER("longest"),
            INTEGER("latest_start"));
    column_tally all = {0};
    for (const proved_column *c = p->columns, *end = c + p->count; c < end; c++) {
        tally_column(&all, c);
        /* The columns are in order of their third row, so the running tally at the last with
         * each c is the total for that bound. */
        if (c + 1 == end || c[1].lower.length[0] > c->lower.length[0])
            CELLS(growth, NUM(c->lower.length[0]), NUM(all.ends), NUM(all.proved), NUM(all.longest),
                  NUM(all.latest_start));
    }
    COLUMNS(totals, INTEGER("max_c"), INTEGER("ends"), INTEGER("observed"), INTEGER("not_settled"),
            INTEGER("longest"), INTEGER("multiples_of_7"), INTEGER("proved"),
            INTEGER("multiples_of_5"), INTEGER("latest_start"));
    CELLS(totals, NUM(p->max_c), NUM(all.ends), NUM(0), NUM(0), NUM(all.longest), NUM(all.sevens),
          NUM(all.proved), NUM(all.fives), NUM(all.latest_start));
    report_summary(out,
                   "Of the %s with a third row up to %u, a - b is proved to be periodic in %s, and "
                   "the rest end.%s",
                   quote_count(p->count, "column").text, p->max_c, QUOTE(totals, 0, "proved"),
                   all.proved > 0
                       ? text_format(" The longest period is %s.", QUOTE(totals, 0, "longest")).text
                       : "");
}

bool report_proof(report *out, const column_proof *p, uint64_t most_in_block, error *err)
{
    if (!add_columns(out, p, most_in_block, err) || !add_periods(out, p, err)) return false;
    add_totals(out, p);
    if (p->cycle.length == 0)
        report_finding(out, "These columns were read from the file, and were not proved again.");
    else
        report_caution(out,
                       "All of this is proved: the state of every column at b = %" PRIu64
                       " comes again %" PRIu64 " steps later.",
                       p->cycle.b, p->cycle.length);
    if (p->cycle.length > 0)
        report_note(
            out,
            "block is the repeating values of a - b from start_b on, and gap the first of them.");
    return true;
}
