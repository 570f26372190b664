#include "plots/scale.h"

#include <string.h>

static const double largest = 1e150;    /* in size, so that no span or ratio overflows */
static const double least_span = 1e-12; /* as a share of the values, which have about 15 digits */

bool axis_admits(const axis *a, double value)
{
    return fabs(value) <= largest && (!a->is_log || value >= 1 / largest);
}

/* What reaches down to a value that a logarithmic axis lacks is drawn to the panel's edge. */
bool pane_admits(const pane *p, const trace *t, const chart_point *point)
{
    const mark m = t->style.mark;
    if (m != MARK_LEVEL && !axis_admits(&p->x, point->x)) return false;
    if (mark_has_extent(m)) return isfinite(point->low) && axis_admits(&p->y, point->high);
    return m == MARK_UPRIGHT || axis_admits(&p->y, point->y);
}

size_t scale_count_left_out(const chart *c)
{
    size_t count = 0;
    for (const pane *p = c->panels; p < c->panels + c->count; p++) {
        for (const trace *t = p->traces; t; t = t->next) {
            if (t->style.mark != MARK_DOTS) continue;
            for (const chart_point *point = t->points; point < t->points + t->count; point++)
                count += isfinite(point->x) && isfinite(point->y) && !pane_admits(p, t, point);
        }
    }
    return count;
}

/* Of the values seen so far. */
typedef struct {
    double low, high;
    bool is_whole;
    bool needs_margin; /* as a dot does, and a cell of a map does not */
} extent;

static const extent no_values = {INFINITY, -INFINITY, true, false};

static void widen(extent *e, const axis *a, double value)
{
    if (!axis_admits(a, value)) return;
    e->low = fmin(e->low, value);
    e->high = fmax(e->high, value);
}

/* Takes in a point's value, and `reach` on either side of it. */
static void take_in(extent *e, const axis *a, double value, double reach)
{
    widen(e, a, value);
    widen(e, a, value - reach);
    widen(e, a, value + reach);
    e->is_whole = e->is_whole && value == rint(value);
}

static void take_in_across(extent *e, const pane *p)
{
    for (const trace *t = p->traces; t; t = t->next) {
        const mark m = t->style.mark;
        if (t->style.is_backdrop || m == MARK_LEVEL) continue;
        e->needs_margin = e->needs_margin || (m != MARK_MAP && m != MARK_LINE && m != MARK_BAND);
        for (const chart_point *point = t->points; point < t->points + t->count; point++)
            if (pane_admits(p, t, point) && axis_holds(&p->x, point->x))
                take_in(e, &p->x, point->x, t->style.width / 2);
    }
}

static void take_in_up(extent *e, const pane *p)
{
    for (const trace *t = p->traces; t; t = t->next) {
        const mark m = t->style.mark;
        if (t->style.is_backdrop || m == MARK_UPRIGHT) continue;
        e->needs_margin = e->needs_margin || m != MARK_MAP;
        for (const chart_point *point = t->points; point < t->points + t->count; point++) {
            if (!pane_admits(p, t, point) || (m != MARK_LEVEL && !axis_holds(&p->x, point->x)))
                continue;
            if (mark_has_extent(m)) {
                take_in(e, &p->y, point->high, 0);
                widen(e, &p->y, point->low);
            } else if (axis_holds(&p->y, point->y)) {
                take_in(e, &p->y, point->y, t->style.height / 2);
            }
        }
    }
}

/* Makes room around ends that are too close to tell apart, on the side that is free if only one is.
 */
static void open_up(const axis *a, extent *e)
{
    const double size = fmax(fabs(e->low), fabs(e->high));
    if (e->high - e->low > fmax(least_span * size, 1 / largest)) return;
    const bool by_one = !a->is_log && (size < 1 / largest || (e->is_whole && size < 1e6));
    const double room = by_one ? 1 : size / 20;
    const double middle = a->low.given ? e->low : e->high;
    e->low = middle - (a->low.given && !a->high.given ? 0 : room);
    e->high = middle + (a->high.given && !a->low.given ? 0 : room);
}

/* `margin` is a share of the span. */
static void fit(axis *a, extent e, double margin)
{
    if (e.low > e.high) e.low = e.high = VALUE_OR(a->low, VALUE_OR(a->high, 1));
    e.low = VALUE_OR(a->low, e.low);
    e.high = VALUE_OR(a->high, e.high);
    open_up(a, &e);
    if (!e.needs_margin) margin = 0;
    const double step = margin * (e.high - e.low),
                 factor = a->is_log ? pow(e.high / e.low, margin) : 1;
    if (!a->low.given) e.low = a->is_log ? e.low / factor : e.low - step;
    if (!a->high.given) e.high = a->is_log ? e.high * factor : e.high + step;
    a->is_whole = e.is_whole || a->is_dense;
    axis_fix(a, e.low, e.high);
}

static bool shares_x(const chart *c, size_t i, size_t j)
{
    return i % c->columns == j % c->columns &&
           strcmp(c->panels[i].x.label, c->panels[j].x.label) == 0;
}

bool scale_across(chart *c, error *err)
{
    extent extents[MOST_CHART_PANELS];
    bool shows_any = false;
    for (size_t i = 0; i < c->count; i++) {
        extents[i] = no_values;
        for (size_t j = 0; j < c->count; j++)
            if (shares_x(c, i, j)) take_in_across(&extents[i], &c->panels[j]);
        shows_any = shows_any || extents[i].low <= extents[i].high;
    }
    for (size_t i = 0; i < c->count; i++)
        fit(&c->panels[i].x, extents[i], 0.02);
    return shows_any || FAIL_SHORT(err, "no point has a place within the figure's axes");
}

void scale_up(chart *c)
{
    extent colours = no_values;
    for (pane *p = c->panels; p < c->panels + c->count; p++) {
        extent e = no_values;
        take_in_up(&e, p);
        fit(&p->y, e, 0.04);
        for (const trace *t = p->traces; t; t = t->next)
            for (size_t i = 0; (t->style.mark == MARK_MAP || t->style.is_shaded) && i < t->count;
                 i++)
                take_in(&colours, &c->colours, t->points[i].value, 0);
    }
    fit(&c->colours, colours, 0);
}
