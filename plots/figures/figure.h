/* A figure is a command's analysis, and a way to make a chart of its report. It takes the
 * options of that command. */
#ifndef PLOTS_FIGURES_FIGURE_H
#define PLOTS_FIGURES_FIGURE_H

#include "analysis/command/command.h"
#include "analysis/source/family.h"
#include "plots/frame.h"

typedef struct {
    const char *name, *summary;
    const char *operands; /* as the usage line shows them; NULL for SOURCE */
    const char *example;  /* runs as written, in a moment; may be NULL */
    double height;        /* in inches */
    figure_form form;
    const command *analysis;
    /* Names of that command's options, between spaces: those that the figure cannot do without,
     * and those that would not change the picture. Either may be NULL. */
    const char *required, *undrawn;
    /* Presets options once the source is open. May be NULL. */
    bool (*adapt)(request *r, const source *data, error *err);
    /* Refuses a report that leaves nothing to draw. May be NULL. */
    bool (*check)(const report *data, error *err);
    /* Adds at least one panel. */
    void (*draw)(chart *c, const report *data, uint32_t rows);
} figure;

/* All figures, and then NULL. */
extern const figure *const figures[];

const figure *figure_named(const char *name, error *err);

/* Whether this option of its analysis changes the picture, and whether it must be given. */
bool figure_takes(const figure *f, const option *o);
bool figure_requires(const figure *f, const option *o);

/* Draws the report in the request's frame, and scales it. The chart points into both. Clear it
 * even after a failure. */
bool figure_chart(const figure *f, const request *r, const report *data, uint32_t rows, chart *c,
                  error *err);

/* HIGH is orange and LOW is blue, in every figure. */
static inline ink family_ink(family which)
{
    return which == FAMILY_HIGH ? INK_ORANGE : INK_BLUE;
}

/* For `adapt`: the layers that have settled, unless a range is given. */
bool figure_settled_layers(request *r, const source *data, error *err);

#endif
