/* The *frame* is what a user may choose about any figure: its title, size, axes and colours, and
 * lines to draw on it. Which choices a figure has follows from its form, and is decided here alone.
 *
 * A choice about an axis acts on the first panel, and on each that shows the same quantity there.
 */
#ifndef PLOTS_FRAME_H
#define PLOTS_FRAME_H

#include "analysis/command/shared_options.h"
#include "plots/chart.h"

typedef enum {
    FORM_GRAPH,   /* one quantity against another, perhaps with lesser panels */
    FORM_STACK,   /* several quantities of equal rank against one, so that no y is *the* y */
    FORM_MAP,     /* cells of equal size */
    FORM_DRAWING, /* whose axes only number its parts */
} figure_form;

/* clang-format off */
#define FRAME_OPTIONS                                                                              \
    {"title", "TEXT", "a heading above the figure", OF_OUTPUT(frame.title)},                       \
    {"xlabel", "TEXT", "the label of the horizontal axis", OF_OUTPUT(frame.x.label)},              \
    {"ylabel", "TEXT", "the label of the vertical axis", OF_OUTPUT(frame.y.label)},                \
    {"tex-labels", NULL, "--title, --xlabel and --ylabel are LaTeX, and may hold mathematics; "    \
     "for -o FILE.tex", OF_OUTPUT(frame.tex_labels)},                                              \
    {"xrange", "LO:HI", "the ends of the horizontal axis; one may be left out", OF_OUTPUT(frame.x.ends)}, \
    {"yrange", "LO:HI", "the ends of the vertical axis", OF_OUTPUT(frame.y.ends)},                 \
    {"log", NULL, "the scales that are logarithmic", OF_OUTPUT(frame.log), .choices = "x|y|xy|colour"}, \
    {"size", "WxH", "in inches, or with a unit, as 12x8cm or 1600x900px (default: 6.3 wide)",      \
     OF_OUTPUT(frame.size)},                                                                       \
    {"colours", "COLOUR,...", "the colours of the series in order, as red,blue or '#cc3311'",      \
     OF_OUTPUT(frame.colours), .alias = "colors"},                                                 \
    {"line", "EXPR", "draw this constant, curve in x, or upright x=VALUE; may be repeated", OF_OUTPUT(frame.lines)}
/* clang-format on */

/* False only for an option of the frame that has no meaning for this form. */
bool frame_offers(figure_form form, const option *o);

/* The same for a value of it: a map has no logarithmic axes, but may have such colours. */
bool frame_takes(figure_form form, const option *o, const char *text);

/* Parses the choices, and refuses whatever is wrong with them, so that it can precede the work. */
bool frame_read(frame_options *frame, error *err);

/* The ends that frame_read found for an axis; infinite where the user gave none. */
static inline real_range frame_ends(const axis_options *a)
{
    return a->limits;
}

/* Applies a frame that has been read to a figure's chart, and scales the chart. */
bool frame_apply(const frame_options *frame, figure_form form, chart *c, messenger messages,
                 error *err);

#endif
