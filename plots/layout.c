#include "plots/layout.h"

#include <string.h>

/* All in inches. */
static const double edge = 0.07, gap = 0.13, after_heading = 0.05;
static const double tick_room = 0.08;   /* from an axis to its numbers */
static const double sample_width = 0.5; /* in the legend, with the space around it */
static const double bar_width = 0.12;
static const double least_panel = 0.25;

size_t layout_first_line(const char *text, double length)
{
    const size_t most = (size_t)fmax(length / (0.9 * CHARACTER_WIDTH), 8);
    size_t end = 0, space = 0;
    for (size_t characters = 0; text[end]; end++) {
        if (text[end] == ' ') space = end + 1;
        characters += text_starts_character(text[end]);
        if (characters > most) return space > 0 ? space : end;
    }
    return end;
}

double layout_height(const char *text, double length)
{
    double height = 0;
    for (; text && *text; text += layout_first_line(text, length))
        height += LINE_HEIGHT;
    return height;
}

static size_t row_count(const chart *c)
{
    return (c->count + c->columns - 1) / c->columns;
}

double layout_heading_length(const chart *c)
{
    return c->width - 2 * edge;
}

double layout_x_label_length(const chart *c)
{
    return c->width / (double)c->columns - 0.5;
}

double layout_y_label_length(const chart *c)
{
    return (c->height - 0.2) / (double)row_count(c);
}

static bool have_same_ends(const axis *a, const axis *b)
{
    return a->low.value == b->low.value && a->high.value == b->high.value;
}

static void defer_to(axis *a, const axis *neighbour)
{
    a->hides_label = strcmp(a->label, neighbour->label) == 0;
    a->hides_ticks = a->hides_label && have_same_ends(a, neighbour);
}

/* A panel leaves out what the one below it, or to its left, says already. */
static void hide_repeats(chart *c)
{
    for (size_t i = 0; i < c->count; i++) {
        if (i + c->columns < c->count) defer_to(&c->panels[i].x, &c->panels[i + c->columns].x);
        if (i % c->columns > 0) defer_to(&c->panels[i].y, &c->panels[i - 1].y);
    }
}

static void choose_ticks(axis *a, double length, bool is_across)
{
    const double across = a->is_dense ? 0.07 : 0.25, up = a->is_dense ? 0.18 : 0.3;
    ticks_choose(&a->ticks,
                 &(tick_request){a->low.value, a->high.value, a->is_log, a->is_whole, length,
                                 is_across ? across : up, is_across ? CHARACTER_WIDTH : 0});
}

static double numbers_width(const axis *a)
{
    return a->hides_ticks ? 0 : tick_room + CHARACTER_WIDTH * (double)ticks_width(&a->ticks);
}

/* What a panel needs on each side of it. The numbers along x may hang over its ends. */
static box margins_of(const pane *p)
{
    const chart *c = p->owner;
    const double x_label =
        p->x.hides_label ? 0 : layout_height(p->x.label, layout_x_label_length(c));
    const double y_label =
        p->y.hides_label ? 0 : layout_height(p->y.label, layout_y_label_length(c));
    const double overhang = CHARACTER_WIDTH * (double)ticks_width(&p->x.ticks) / 2;
    return (box){.left = fmax(numbers_width(&p->y) + (y_label > 0 ? y_label + 0.14 : 0), overhang),
                 .right = overhang,
                 .bottom = (p->x.hides_ticks ? 0 : tick_room / 2 + LINE_HEIGHT) + x_label,
                 .top = layout_height(p->title, layout_x_label_length(c))};
}

/* The margins of a panel's column and row, so that panels line up. */
static box shared_margins(const chart *c, size_t row, size_t place)
{
    box most = {0};
    for (size_t i = 0; i < c->count; i++) {
        const box own = margins_of(&c->panels[i]);
        if (i % c->columns == place) most.left = fmax(most.left, own.left);
        if (i % c->columns == place) most.right = fmax(most.right, own.right);
        if (i / c->columns == row) most.bottom = fmax(most.bottom, own.bottom);
        if (i / c->columns == row) most.top = fmax(most.top, own.top);
    }
    return most;
}

/* Shrinks one side, about the middle across and from the top down. */
static void make_units_square(pane *p)
{
    box *b = &p->place;
    const double across = p->x.high.value - p->x.low.value, up = p->y.high.value - p->y.low.value;
    const double unit = fmin((b->right - b->left) / across, (b->top - b->bottom) / up);
    if (unit * fmin(across, up) < least_panel) return;
    b->left = (b->left + b->right - unit * across) / 2;
    b->right = b->left + unit * across;
    b->bottom = b->top - unit * up;
}

/* All panels are of one size. False if that is too small. */
static bool place_panels(chart *c, box room)
{
    const size_t rows = row_count(c);
    double width = room.right - room.left + gap, height = room.top - room.bottom + gap;
    for (size_t place = 0; place < c->columns; place++)
        width -= shared_margins(c, 0, place).left + shared_margins(c, 0, place).right + gap;
    for (size_t row = 0; row < rows; row++)
        height -= shared_margins(c, row, 0).top + shared_margins(c, row, 0).bottom + gap;
    width /= (double)c->columns;
    height /= (double)rows;
    double x = room.left, y = room.top;
    for (size_t i = 0; i < c->count; i++) {
        const box around = shared_margins(c, i / c->columns, i % c->columns);
        box *b = &c->panels[i].place;
        *b = (box){x + around.left, x + around.left + width, y - around.top - height,
                   y - around.top};
        const bool ends_row = (i + 1) % c->columns == 0;
        x = ends_row ? room.left : b->right + around.right + gap;
        if (ends_row) y = b->bottom - around.bottom - gap;
        if (c->panels[i].has_square_units) make_units_square(&c->panels[i]);
    }
    return width >= least_panel && height >= least_panel;
}

/* gnuplot gives all entries the width of the longest. */
static size_t legend_rows(const chart *c, double length)
{
    size_t entries = 0, longest = 0;
    for (const trace *t = chart_next_entry(c, NULL); t; t = chart_next_entry(c, t), entries++)
        longest = MAX(longest, text_length(t->style.title));
    const size_t abreast =
        (size_t)fmax(length / (sample_width + CHARACTER_WIDTH * (double)longest), 1);
    return (entries + abreast - 1) / abreast;
}

/* From the top down: the title, the remark and the legend. Returns what is left for the panels. */
static box place_headings(const chart *c, layout *page)
{
    const double length = layout_heading_length(c);
    double y = c->height - edge;
    page->title_y = y - LINE_HEIGHT / 2;
    y -= layout_height(c->title, length) + (c->title ? after_heading : 0);
    page->remark_y = y - LINE_HEIGHT / 2;
    y -= layout_height(c->remark, length) + (c->remark ? after_heading : 0);
    page->legend_x = edge + fmin(margins_of(c->panels).left - 0.1, length / 10);
    page->legend_y = y;
    page->legend_rows = legend_rows(c, c->width - page->legend_x);
    y -= (double)page->legend_rows * LINE_HEIGHT;
    const double bar = c->colours.label ? bar_width + numbers_width(&c->colours) + 0.42 : 0;
    return (box){edge, c->width - edge - bar, edge, y - edge};
}

static box colour_bar_of(const chart *c)
{
    const double left = c->panels[MIN(c->columns, c->count) - 1].place.right + gap;
    return (box){left, left + bar_width, c->panels[c->count - 1].place.bottom,
                 c->panels->place.top};
}

static void choose_all_ticks(chart *c)
{
    for (pane *p = c->panels; p < c->panels + c->count; p++) {
        choose_ticks(&p->x, p->place.right - p->place.left, true);
        choose_ticks(&p->y, p->place.top - p->place.bottom, false);
    }
    const box bar = colour_bar_of(c);
    if (!c->colours.has_classes) choose_ticks(&c->colours, bar.top - bar.bottom, false);
}

/* A panel with square units may be narrower than the chart. The legend then starts above it, if
 * that takes no more rows. */
static void follow_first_panel(const chart *c, layout *page)
{
    const double left = c->panels->place.left - 0.1;
    if (legend_rows(c, c->width - left) == page->legend_rows) page->legend_x = left;
}

/* Each row of panels leaves as much empty below it as the last does. */
static void shrink_to_panels(chart *c)
{
    const size_t rows = row_count(c);
    const double spare =
        c->panels[c->count - 1].place.bottom - shared_margins(c, rows - 1, 0).bottom - edge;
    c->height -= fmax(spare, 0) * (double)rows;
}

/* The margins depend on the ticks, and the ticks on the room that the margins leave. */
bool layout_chart(chart *c, layout *page, error *err)
{
    hide_repeats(c);
    bool fits = place_panels(c, place_headings(c, page));
    for (int round = 0; fits && round < 2; round++) {
        if (c->may_shrink && round > 0) {
            shrink_to_panels(c);
            place_panels(c, place_headings(c, page));
        }
        choose_all_ticks(c);
        fits = place_panels(c, place_headings(c, page));
    }
    page->colour_bar = colour_bar_of(c);
    if (c->panels->has_square_units) follow_first_panel(c, page);
    return fits || FAIL(err,
                        "%.3g x %.3g inches leave no room for the figure beside its text; give a "
                        "larger --size",
                        c->width, c->height);
}
