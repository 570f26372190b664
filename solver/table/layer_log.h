/* The summaries of the layers from a = 1 on, packed as a table and a checkpoint keep them. */
#ifndef SOLVER_TABLE_LAYER_LOG_H
#define SOLVER_TABLE_LAYER_LOG_H

#include "common/containers/buffer.h"
#include "solver/stream/summary.h"

typedef struct {
    uint32_t rows;
    buffer packed;
} layer_log;

size_t layer_log_bytes(uint32_t rows); /* for each layer */
uint32_t layer_log_count(const layer_log *log);
bool layer_log_append(layer_log *log, const layer_summary *layer, error *err);
layer_summary layer_log_at(const layer_log *log, uint32_t a);

/* Whether every number is one that a layer could have. Expressions rely on those bounds, and a
 * checksum does not vouch for them. */
bool layer_log_is_in_bounds(const layer_log *log);

#endif
