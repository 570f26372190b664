/* From a figure and its report to files. */
#ifndef PLOTS_GNUPLOT_PICTURE_H
#define PLOTS_GNUPLOT_PICTURE_H

#include "plots/figures/figure.h"
#include "plots/gnuplot/script.h"

/* The kind of picture that a path's extension asks for. */
bool picture_kind_of(const char *path, picture_kind *kind, error *err);

/* Draws the report once for each of the paths, which are of different kinds, side by side. An
 * earlier file survives any failure. */
bool pictures_save(const figure *f, const request *r, const report *data, uint32_t rows,
                   const char *const *paths, uint32_t count, error *err);

#endif
