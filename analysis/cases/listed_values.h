/* Turns a block of cases into the bytes of a listing. All of it may run on any thread. */
#ifndef ANALYSIS_CASES_LISTED_VALUES_H
#define ANALYSIS_CASES_LISTED_VALUES_H

#include "analysis/cases/listing.h"
#include "common/containers/buffer.h"

/* The compiled expressions of a listing. Zero-initialise. */
typedef struct {
    size_t count;
    const expr *values[MOST_LISTED];
    int digits; /* as in `listing` */
    /* If each is just the length of a row, nothing is evaluated: these say where the lengths are,
     * and have their digits ready. Otherwise `numerals` is NULL. */
    size_t columns[MOST_LISTED];
    struct numeral *numerals;
} listed_values;

/* Once the values are compiled. Clear it even after a failure. */
bool listed_values_prepare(listed_values *l, error *err);
void listed_values_clear(listed_values *l);

/* Each appends one record for each case. */
typedef bool case_encoder(const listed_values *l, const expr_block *cases, buffer *to, error *err);

/* A line of CSV. */
case_encoder encode_csv;

/* A whole number and a newline. Fails at any other value; a condition is 0 or 1. */
case_encoder encode_terms;

/* A row of a NumPy array: int32_t for lengths, and otherwise doubles. */
case_encoder encode_array;

/* For each value a double. If that is infinite, it stands for a whole number too long for a
 * double, whose digits and a terminator follow. */
case_encoder encode_cells;

/* Adds what encode_cells wrote to a table. */
void decode_cells(const buffer *encoded, report_table *into);

#endif
