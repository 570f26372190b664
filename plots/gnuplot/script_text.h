/* Text in a gnuplot script: the one way to quote. */
#ifndef PLOTS_GNUPLOT_SCRIPT_TEXT_H
#define PLOTS_GNUPLOT_SCRIPT_TEXT_H

#include "plots/chart.h"

#include <stdio.h>

typedef struct {
    FILE *file;
    bool is_latex;   /* LaTeX will set the text, so it is escaped for LaTeX too */
    bool incomplete; /* memory ran out */
} script_writer;

/* An expression for a string that gnuplot takes literally, broken into lines of so many inches. */
void script_string(FILE *script, const char *text, double length);

/* The same for a label of ours. In LaTeX, its variables and signs are set as mathematics. */
void script_phrase(script_writer *to, const char *text, double length);

/* The same, but cut short with an ellipsis after one line. */
void script_first_line(script_writer *to, const char *text, double length);

/* As script_phrase, unless the user chose the label. In LaTeX it is then plain text, or TeX. */
void script_label(script_writer *to, const char *text, typed_label typed, double length);

#endif
