/* The proof for three rows, one column after another, in time that grows as c². docs/columns.md has
 * the argument. */
#ifndef SOLVER_COLUMNS_THREE_ROWS_H
#define SOLVER_COLUMNS_THREE_ROWS_H

#include "solver/columns/proof.h"

/* No gap exceeds c + 1, so every gap fits in 16 bits. */
enum { THREE_ROWS_MOST_C = 65000 };

bool three_rows_accepts(uint32_t max_c, error *err);

/* Fills a proof that has only its extent. Clear it even after a failure. */
bool three_rows_prove(column_proof *p, const console *terminal, error *err);

#endif
