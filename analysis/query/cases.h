/* How cases travel: in blocks, to a consumer. The blocks come in *batches*, each with a state of
 * its own. A batch is a layer, if the cases lie in layers. */
#ifndef ANALYSIS_QUERY_CASES_H
#define ANALYSIS_QUERY_CASES_H

#include "analysis/expr/expr.h"
#include "common/range.h"
#include "solver/rules/partition.h"
#include "solver/stream/stream.h"

/* Like a consumer of chunks (stream.h), with the same promises about threads and order. No block is
 * empty. `end` gets the last value of the axis in the batch, and may be left out for a batch with
 * no cases. */
typedef struct {
    void *context;
    size_t state_size;
    bool (*add)(const void *context, void *state, const expr_block *cases, error *err);
    /* The rest may be NULL. */
    bool (*end)(void *context, void *state, uint32_t a, error *err);
    void (*release)(void *state);
    holding_of *holds;
    bool (*finish)(void *context, error *err); /* after the last batch */
    void (*discard)(void *context);            /* when its query closes */
} case_consumer;

/* The producer's side of one batch. */
typedef struct {
    const case_consumer *to;
    void *state;
} case_batch;

/* Close it even after a failure. */
bool case_batch_open(case_batch *batch, const case_consumer *to, error *err);
bool case_batch_add(const case_batch *batch, const expr_block *cases, error *err);

/* Ends the batch if `ok`. Returns whether all went well. */
bool case_batch_close(case_batch *batch, bool ok, uint32_t last, error *err);

/* The cases from `first` up to `end`. */
const expr_block *cases_part(const expr_block *cases, size_t first, size_t end, expr_block *room);

/* The cases whose axis is within `span`, which may be none. */
const expr_block *cases_within(range span, const expr_block *cases, expr_block *room);

/* Room for a block of its own. */
typedef struct {
    expr_block kept;
    uint32_t storage[EXPR_MOST_COLUMNS][EXPR_BLOCK];
    const expr_number *records[EXPR_BLOCK];
} selection;

/* The cases for which `where` is true; all of them if it is NULL. Adds to `counts`. */
const expr_block *cases_select(const expr *where, const expr_block *cases, selection *room,
                               truth_counts *counts, error *err);

/* What tells one case from the others. */
typedef struct {
    uint32_t count;
    uint32_t values[MAX_ROWS];
    key_speller *spell; /* see expr_vocabulary */
} case_key;

case_key case_key_of(const expr_block *cases, size_t i);

typedef struct {
    char text[MAX(MAX_ROWS * 12, MOST_SQUARES * 3) + 4];
} case_text;

/* As "(5, 3, 2, 0)", or for a layer, "5". */
case_text case_key_text(const case_key *key);

/* A fraction in lowest terms, as "-3/7" or "12". Both parts are whole, and below 2^53. */
short_text fraction_text(double numerator, double denominator);

#endif
