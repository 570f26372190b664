/* Forms too many to list, which are found as integer relations.
 *
 * Each choice of terms is one more trial in which a relation could fit by luck. So a relation's
 * complexity is multiplied by the number of trials, as in Bonferroni's correction. The trials are
 * grouped by kind of form: each kind gets an equal part of the allowance for luck, and divides that
 * part equally among its choices of terms. */
#ifndef ANALYSIS_IDENTIFY_SEARCH_H
#define ANALYSIS_IDENTIFY_SEARCH_H

#include "analysis/identify/spelling.h"

typedef struct {
    size_t count;
    short_text names[MOST_CONSTANTS];
} constant_list;

/* From lists such as "pi,log(2)". */
bool constant_list_read(constant_list *constants, const text_list *lists, error *err);

typedef struct {
    spelling name;
    const char *kind; /* NULL if nothing was found */
    double value, miss, complexity;
} found_form;

/* Each finds the form with the least complexity that fits, if that complexity is below
 * `most_complexity`. */
void search_algebraic(found_form *best, const measurement *target, uint32_t degree,
                      double most_complexity);
bool search_constants(found_form *best, const measurement *target, const constant_list *constants,
                      double most_complexity, error *err);

#endif
