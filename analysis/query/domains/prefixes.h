/* Lists every way to fill the first few rows of a layer, and marks each *prefix* that some
 * P-position starts with. The prefixes of all the rows are the positions themselves.
 *
 * A block has a column for each row of the prefix, then the mark, and then, unless the prefix has
 * all the rows, the next row of that P-position. */
#ifndef ANALYSIS_QUERY_DOMAINS_PREFIXES_H
#define ANALYSIS_QUERY_DOMAINS_PREFIXES_H

#include "analysis/query/cases.h"
#include "solver/rules/rules.h"

/* How far a layer has been listed. Zero-initialise. */
typedef struct {
    position next;
    bool finished;
} prefix_cursor;

typedef struct {
    uint32_t rows; /* of a prefix: all the rows of the board, or one fewer */
    bool has_extension;
    uint32_t a;
} prefix_layer;

/* Gives `to` the prefixes up to that of the chunk's last position, or with NULL, all that are left.
 */
bool prefixes_give(prefix_cursor *cursor, prefix_layer layer, const chunk *positions,
                   const case_consumer *to, void *state, error *err);

#endif
