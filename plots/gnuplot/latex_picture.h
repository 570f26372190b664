/* A picture for LaTeX is two files. NAME.tex holds the text, which the document sets in its own
 * fonts, and includes NAME-inc.pdf, which holds all else.
 *
 * gnuplot's terminal for this, cairolatex, cannot write to a pipe. So it writes in a private
 * folder, under a name of ours, and we put the results in place as we do any other output. */
#ifndef PLOTS_GNUPLOT_LATEX_PICTURE_H
#define PLOTS_GNUPLOT_LATEX_PICTURE_H

#include "common/containers/buffer.h"
#include "common/system/output.h"

typedef struct {
    char text[PATH_BYTES + 8];
} graphics_path;

/* The PDF that goes with `path`, which ends in .tex. Fails if TeX could not read the name. */
bool latex_graphics_path(const char *path, graphics_path *graphics, error *err);

/* Runs a script of the kind PICTURE_LATEX, and appends its two files. The caller clears both. */
bool latex_picture_draw(const char *script, buffer *text, buffer *graphics, error *err);

/* Neither file is replaced until both are written. */
bool latex_picture_save(const char *path, const buffer *text, const buffer *graphics, error *err);

#endif
