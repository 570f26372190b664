/* A chart as a gnuplot script, in the one style. */
#ifndef PLOTS_GNUPLOT_SCRIPT_H
#define PLOTS_GNUPLOT_SCRIPT_H

#include "plots/gnuplot/script_text.h"
#include "plots/layout.h"

#include <stdio.h>

typedef enum {
    PICTURE_PDF,
    PICTURE_PNG,
    PICTURE_SVG,
    PICTURE_SCRIPT,
    PICTURE_LATEX,
    PICTURE_KINDS
} picture_kind;

/* A script for LaTeX writes this name's .tex and .pdf in the current folder. Any other script
 * prints its picture. */
#define LATEX_STEM "chomp-picture"

/* "pdf", "png", "svg", "gp" or "tex". */
const char *picture_extension(picture_kind kind);

/* The script holds its own data. */
bool script_write(FILE *script, const chart *c, const layout *page, picture_kind kind, error *err);

#endif
