/* Where each part of a scaled chart goes. gnuplot would give every panel margins of its own, and
 * lets a label fall off the page, so the room for all text is worked out here. */
#ifndef PLOTS_LAYOUT_H
#define PLOTS_LAYOUT_H

#include "plots/chart.h"

/* In inches, for the one size of type. */
#define CHARACTER_WIDTH 0.078
#define LINE_HEIGHT 0.17

typedef struct {
    double title_y, remark_y;  /* the middle of the first line of each */
    double legend_x, legend_y; /* its upper left corner */
    size_t legend_rows;
    box colour_bar;
} layout;

/* Also gives each panel its place, and each axis its ticks. Fails if the chart is too small. */
bool layout_chart(chart *c, layout *page, error *err);

/* The bytes of `text` that go on its first line, if a line is so many inches long. */
size_t layout_first_line(const char *text, double length);

/* Of all its lines; 0 for NULL. */
double layout_height(const char *text, double length);

/* The length of a line of a title or a legend, and of a label along each axis. */
double layout_heading_length(const chart *c);
double layout_x_label_length(const chart *c);
double layout_y_label_length(const chart *c);

#endif
