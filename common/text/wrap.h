#ifndef COMMON_TEXT_WRAP_H
#define COMMON_TEXT_WRAP_H

#include <stdio.h>

/* Prints a paragraph in lines of at most `width`, and a newline. The cursor is already at
 * `indent`, where each later line starts too. */
void print_wrapped(FILE *out, const char *text, size_t indent, size_t width);

#endif
