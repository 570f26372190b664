/* Writing a gnuplot script: the one style, the one way to quote, and tables as data. */
#ifndef PLOTS_SCRIPT_H
#define PLOTS_SCRIPT_H

#include "common/report.h"

#include <stdio.h>

typedef enum { PICTURE_PDF, PICTURE_PNG, PICTURE_SVG, PICTURE_SCRIPT, PICTURE_KINDS } picture_kind;

/* "pdf", "png", "svg" or "gp". */
const char *picture_extension(picture_kind kind);

/* Sets the terminal and the style for a figure as wide as a page's text and `height` inches tall.
 * Scripts may then use the colours HIGH, LOW, THIRD, FOURTH and GREY, colour(i) for a series, the
 * point size DOT, only(test, value) to leave points out, and round_step(span) for the tics of a
 * narrow panel. */
void script_begin(FILE *script, picture_kind kind, double height);

/* Defines $<name> for each table, with its columns addressed by name. */
void script_data(FILE *script, const report *data);

/* Sets a variable to a string that gnuplot takes literally. Show it with `noenhanced`. */
void script_string(FILE *script, const char *variable, const char *text);

/* Sets a variable to a number, never taken for an integer. */
void script_number(FILE *script, const char *variable, double value);

#endif
