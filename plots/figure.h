/* A figure is a command's analysis, and the gnuplot commands that draw its report. It takes the
 * options of that command. */
#ifndef PLOTS_FIGURE_H
#define PLOTS_FIGURE_H

#include "analysis/command/command.h"
#include "plots/script.h"

typedef struct {
    const char *name, *summary;
    double height; /* in inches */
    const command *analysis;
    /* Names of that command's options, between spaces: those that the figure cannot do without,
     * and those that would not change the picture. Either may be NULL. */
    const char *required, *undrawn;
    /* Presets options once the source is open. May be NULL. */
    bool (*adapt)(request *r, const source *data, error *err);
    /* Refuses a report that leaves nothing to draw. May be NULL. */
    bool (*check)(const report *data, error *err);
    /* Writes the commands that follow the style and the data. */
    void (*draw)(FILE *script, const report *data, uint32_t rows);
} figure;

/* All figures, and then NULL. */
extern const figure *const figures[];

const figure *figure_named(const char *name, error *err);

/* Whether this option of its analysis changes the picture, and whether it must be given. */
bool figure_takes(const figure *f, const option *o);
bool figure_requires(const figure *f, const option *o);

/* For `adapt`: the layers that have settled, unless a range is given. */
bool figure_settled_layers(request *r, const source *data, error *err);

#endif
