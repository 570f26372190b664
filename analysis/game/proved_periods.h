/* The report of `periods` when it proves. */
#ifndef ANALYSIS_GAME_PROVED_PERIODS_H
#define ANALYSIS_GAME_PROVED_PERIODS_H

#include "common/report/report.h"
#include "solver/columns/proof.h"

/* A block is cut short after `most_in_block` values. That must be 0 for columns that were read
 * from a file, which have no cycle. */
bool report_proof(report *out, const column_proof *p, uint64_t most_in_block, error *err);

#endif
