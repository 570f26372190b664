/* A chart as a gnuplot script: the one style, and the one way to quote. */
#ifndef PLOTS_GNUPLOT_SCRIPT_H
#define PLOTS_GNUPLOT_SCRIPT_H

#include "plots/layout.h"

#include <stdio.h>

typedef enum { PICTURE_PDF, PICTURE_PNG, PICTURE_SVG, PICTURE_SCRIPT, PICTURE_KINDS } picture_kind;

/* "pdf", "png", "svg" or "gp". */
const char *picture_extension(picture_kind kind);

/* The script holds its own data. */
void script_write(FILE *script, const chart *c, const layout *page, picture_kind kind);

/* An expression for a string that gnuplot takes literally, broken into lines of so many inches. */
void script_string(FILE *script, const char *text, double length);

#endif
