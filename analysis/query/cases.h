/* How cases travel: in blocks, to a consumer. */
#ifndef ANALYSIS_QUERY_CASES_H
#define ANALYSIS_QUERY_CASES_H

#include "analysis/expr/expr.h"
#include "solver/stream/stream.h"

/* Like a consumer of chunks, with the same promises about threads and order. No block is empty. */
typedef struct {
    void *context;
    size_t state_size;
    bool (*add)(const void *context, void *state, const expr_block *cases, error *err);
    bool (*end)(void *context, void *state, uint32_t a, error *err);
    void (*release)(void *state); /* these two may be NULL */
    holding_of *holds;
} case_consumer;

/* Opens, fills and ends a layer that has one block. */
bool cases_give_layer(const case_consumer *to, const expr_block *cases, error *err);

/* Room for a block of its own. */
typedef struct {
    expr_block kept;
    uint32_t storage[EXPR_MOST_COLUMNS][EXPR_BLOCK];
} selection;

/* The cases for which `where` is true; all of them if it is NULL. Adds to `counts`. */
const expr_block *cases_select(const expr *where, const expr_block *cases, selection *room,
                               truth_counts *counts, error *err);

/* What tells one case from the others. */
typedef struct {
    uint32_t count;
    uint32_t values[MAX_ROWS];
} case_key;

void case_key_set(case_key *key, const expr_vocabulary *names, const expr_block *cases, size_t i);

typedef struct {
    char text[MAX_ROWS * 12 + 4];
} case_text;

/* As "(5, 3, 2, 0)", or for a layer, "5". */
case_text case_key_text(const case_key *key);

/* A fraction in lowest terms, as "-3/7" or "12". Both parts are whole, and below 2^53. */
short_text fraction_text(double numerator, double denominator);

#endif
