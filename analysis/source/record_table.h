/* Any table with named columns, as a source. A *record* is one of its lines.
 *
 * The text is read once, which finds every bad line and the type of each column before anything is
 * printed. A large table's numbers go to a temporary file, so memory stays bounded and a pipe can
 * be scanned as often as a question needs. */
#ifndef ANALYSIS_SOURCE_RECORD_TABLE_H
#define ANALYSIS_SOURCE_RECORD_TABLE_H

#include "analysis/expr/expr.h"
#include "analysis/source/text/records.h"
#include "common/containers/buffer.h"

/* A record's number must fit a column of a block. */
enum { MOST_RECORDS = INT32_MAX };

typedef struct {
    char *name;
    bool has_number, has_fraction, has_condition;
    double bound; /* on the size of its values */
    char *fault;  /* why it cannot be used, such as its first cell of text; or NULL */
} record_column;

typedef struct {
    size_t width;
    record_column columns[MOST_FIELDS];
    uint32_t count;
    uint64_t cut_line; /* the last line, if the file may end within a number; or 0 */
    FILE *spool;       /* the first `spooled` records, or NULL */
    uint32_t spooled;
    buffer latest; /* the rest */
} record_table;

/* Reads from the reader's current record to the end. The result is for record_table_free, which
 * takes NULL. */
record_table *record_table_read(record_reader *reader, error *err);
void record_table_free(record_table *t);

/* Takes `count` records, each of the table's width, of which the first has the number `first`.
 * Records count from 1. The cells last until it returns. */
typedef bool record_visitor(void *context, uint32_t first, size_t count, const expr_number *cells,
                            error *err);

/* Visits the records up to the number `last` in order, in blocks of at most EXPR_BLOCK. The last
 * block may run on past `last`. */
bool record_table_scan(const record_table *t, uint32_t last, record_visitor *visit, void *context,
                       error *err);

#endif
