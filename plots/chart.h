/* A chart is what a figure shows, as plain data: panels, their axes, and the points of each series.
 * A figure fills one; the user's frame changes it; then it is scaled, laid out and written.
 *
 * As with a report, filling never fails on the spot: if memory runs out, the chart remembers. */
#ifndef PLOTS_CHART_H
#define PLOTS_CHART_H

#include "common/range.h"
#include "common/report/report.h"
#include "plots/ticks.h"

typedef enum {
    MARK_DOTS,
    MARK_RINGS,
    MARK_CROSSES,
    MARK_LINE,    /* which a missing point breaks */
    MARK_LEVEL,   /* a line across the panel, at the y of each point */
    MARK_UPRIGHT, /* a line up the panel, at the x of each point */
    MARK_BAND,    /* these three reach from `low` to `high` */
    MARK_INTERVALS,
    MARK_BOXES,
    MARK_MAP, /* cells of one grid, in order of x and then y, and coloured by `value` */
    MARK_WORDS,
} mark;

/* Each of the first SERIES_INKS is a colour with a symbol of its own. The first three differ in
 * lightness too, so they are the ones to use. */
typedef enum {
    INK_BLUE,
    INK_ORANGE,
    INK_RED,
    INK_BLACK,
    SERIES_INKS = 12,
    INK_GREY = SERIES_INKS,
    INK_GUIDE, /* black, for what is no series of its own, such as a fitted curve */
    INK_MIST,
    INK_SHADE, /* for what lies behind the data */
    INK_PALE,
    INKS
} ink;

enum { DASHES = 5 };

typedef struct {
    mark mark;
    ink ink;
    const char *title; /* in the legend, where equal titles share an entry; or NULL */
    double size;       /* of a dot or a line against the usual, which 0 gives; of words in points */
    uint32_t dash;     /* 0 for a solid line */
    double width;      /* of a box or a cell, along x */
    double height;     /* of a cell; both sides are 1 if they are left out */
    bool is_backdrop;  /* the axes do not widen for it */
    bool is_shaded;    /* each dot takes its colour from its `value`, as a cell of a map does */
    optional_whole rgb; /* the user's colour, as 0xrrggbb, in place of the ink's */
} trace_style;

typedef struct {
    double x, y;
    union {
        struct {
            double low, high;
        };
        double value;
        char words[16];
    };
} chart_point;

typedef struct chart chart;

/* One series. */
typedef struct trace {
    chart *owner;
    trace_style style;
    chart_point *points;
    size_t count, capacity;
    struct trace *next;
} trace;

/* A label as the user gave it, which matters to LaTeX alone. */
typedef struct {
    const char *text; /* NULL where the label is the figure's own */
    bool is_tex;      /* and the chart's label is then plain text that reads much the same */
} typed_label;

/* Axes with equal labels show the same quantity. */
typedef struct {
    const char *label;
    typed_label typed;
    optional_real low, high; /* an end that is not given is fitted to the data */
    bool is_log, is_reversed;
    bool is_dense;    /* it numbers cells, and its ticks may stand close */
    bool is_count;    /* of the cases at each x, as in a histogram */
    bool has_classes; /* its values are 1, 2, ..., and the figure has named each in `ticks` */
    /* Once it is scaled and laid out: */
    bool is_whole, hides_label, hides_ticks;
    tick_list ticks;
} axis;

/* In inches, from the lower left corner. */
typedef struct {
    double left, right, bottom, top;
} box;

/* One panel. */
typedef struct {
    chart *owner;
    const char *title; /* may be NULL */
    axis x, y;
    bool has_square_units;
    trace *traces; /* in the order of drawing */
    box place;
} pane;

enum { MOST_CHART_PANELS = 64 };

#define PAGE_WIDTH 6.3 /* inches: that of the text on a page */

/* Do not move it. */
struct chart {
    const char *title; /* may be NULL */
    typed_label typed_title;
    const char *remark; /* under the title, on what is drawn and what is left out; may be NULL */
    double width, height;
    double pixels_per_inch; /* 0 for what suits the kind of picture */
    bool may_shrink;        /* it gives up the height that panels with square units do not fill */
    size_t columns;         /* of panels, which fill them row by row */
    size_t count;
    pane *panels;
    axis colours; /* of the maps, and of shaded dots */
    double level; /* of the intervals that the analysis gives, in per cent; NaN if it gives none */
    bool allows_for_drift; /* those intervals do */
    bool incomplete;
    char **texts;
    size_t text_count, text_capacity;
};

/* Clear it even after a failure. */
bool chart_init(chart *c, double width, double height, error *err);
void chart_clear(chart *c);

/* Text that lasts as long as the chart. The chart keeps only pointers to any other. */
const char *chart_text(chart *c, const char *format, ...) PRINTF_LIKE(2, 3);

/* The same for a formula as it is typed, with the signs of print: ≤ for <=, and · for *. */
const char *chart_formula(chart *c, const char *typed);

pane *chart_add_panel(chart *c, const char *x_label, const char *y_label);

/* Fixes both ends. */
void axis_fix(axis *a, double low, double high);

/* Whether the value lies between the ends that the axis has so far. False for NaN. */
bool axis_holds(const axis *a, double value);

/* NULL if memory has run out, which trace_add accepts. */
trace *pane_add_trace(pane *p, trace_style style);
void trace_add(trace *t, chart_point point);

/* Columns of a report, by name. */
typedef struct {
    const report_table *table;
    const char *x, *y, *low, *high; /* any may be NULL */
    const char *where;              /* unless NULL, only the rows in which this column ... */
    cell is;                        /* ... has this value */
} trace_columns;

trace *pane_plot(pane *p, trace_style style, trace_columns from);

static inline bool mark_has_extent(mark m)
{
    return m == MARK_BAND || m == MARK_INTERVALS || m == MARK_BOXES;
}

/* The traces that have an entry in the legend, in turn, from NULL to NULL. */
const trace *chart_next_entry(const chart *c, const trace *after);

#endif
