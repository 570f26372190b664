/* A file that ends within its last field may be whole, or cut off: "12" for "123".
 *
 * Files may hold wrong rows on purpose, so being wrong does not tell. A row is taken to be cut off
 * if it is not what the game gives, and would be with more digits. */
#ifndef ANALYSIS_SOURCE_TEXT_LAST_ROW_H
#define ANALYSIS_SOURCE_TEXT_LAST_ROW_H

#include "analysis/source/store.h"

typedef struct {
    uint64_t line; /* 0 if the file does not end within a field that matters */
    /* In a file of positions, the last one and which of its rows came last. */
    position position;
    uint32_t row;
    /* The same in a summary. */
    layer_summary layer;
    summary_column column;
} last_row;

/* The longest that a row of a P-position can be, given the others. */
uint32_t longest_in_row(const position *p, uint32_t row);

/* Fails with ERROR_DAMAGED if the row is cut off. Where a short solve cannot tell, sets the store's
 * `unchecked_line`. */
bool last_row_check(const last_row *last, source_store *store, uint32_t threads, error *err);

#endif
