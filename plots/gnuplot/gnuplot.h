/* Runs gnuplot on a script.
 *
 * No shell is involved, and gnuplot never sees the output's name: the script goes down one pipe and
 * the picture comes back up another. That also lets us notice a full disk, which gnuplot does not.
 * Neither the user's locale nor gnuplot's own variables reach it. */
#ifndef PLOTS_GNUPLOT_GNUPLOT_H
#define PLOTS_GNUPLOT_GNUPLOT_H

#include "common/containers/buffer.h"

/* Appends what gnuplot prints to `picture`, which the caller clears. The caller also ignores
 * SIGPIPE meanwhile. Threads may call this at once. */
bool gnuplot_run(const char *script, size_t size, buffer *picture, error *err);

/* Likewise appends a line for each font that gnuplot can find, with its format and its characters,
 * as in "TrueType:20-7e a0". They come from fc-list, which is installed with gnuplot's Pango. */
bool gnuplot_list_fonts(buffer *list, error *err);

#endif
