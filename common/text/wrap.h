#ifndef COMMON_TEXT_WRAP_H
#define COMMON_TEXT_WRAP_H

#include <stdio.h>

/* Prints a paragraph in lines of at most `width`, and a newline. The cursor is already at
 * `indent`, where each later line starts too. Returns the number of lines; with a NULL `out` it
 * only counts them. */
size_t print_wrapped(FILE *out, const char *text, size_t indent, size_t width);

/* The bytes of as many words as fit in `width`, and at least of one. */
size_t wrap_first_line(const char *text, size_t width);

#endif
