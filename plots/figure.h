/* A figure is an analysis, and the gnuplot commands that draw its report. */
#ifndef PLOTS_FIGURE_H
#define PLOTS_FIGURE_H

#include "analysis/analyses.h"
#include "plots/script.h"

typedef struct {
    const char *name, *summary;
    double height; /* in inches */
    analysis *analyse;
    /* Writes the commands that follow the style and the data. */
    void (*draw)(FILE *script, const report *data, uint32_t rows);
} figure;

extern const figure figure_bands, figure_ratios, figure_link, figure_layers, figure_fit,
    figure_predict, figure_autocorr, figure_chisq, figure_cone, figure_slices, figure_candidates,
    figure_scatter, figure_openings;

/* All figures, and then NULL. */
extern const figure *const figures[];

const figure *figure_named(const char *name, error *err);

/* The kind of picture that a path's extension asks for. */
bool picture_kind_of(const char *path, picture_kind *kind, error *err);

/* Draws the report of the figure's analysis. An earlier file survives any failure. */
bool figure_save(const figure *f, const report *data, uint32_t rows, const char *path, error *err);

/* The `families` report for the layers that have settled, unless a range is given. */
analysis analyse_settled_families;

#endif
