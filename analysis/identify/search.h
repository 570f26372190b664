/* Forms too many to list, which are found as integer relations.
 *
 * A family is a set of choices of terms. The families share the allowance for luck equally, as do
 * the choices in each, so a relation's crowd is its own times the number of those shares. */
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
    double value, miss, crowd;
} found_form;

/* Each finds the form with the least crowd that fits, if that crowd is below `most_crowd`. */
void search_algebraic(found_form *best, const measurement *target, uint32_t degree,
                      double most_crowd);
bool search_constants(found_form *best, const measurement *target, const constant_list *constants,
                      double most_crowd, error *err);

#endif
