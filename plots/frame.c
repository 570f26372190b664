#include "plots/frame.h"

#include "analysis/expr/expr.h"
#include "common/report/latex_markup.h"
#include "common/system/memory.h"
#include "common/text/items.h"
#include "plots/colours.h"
#include "plots/scale.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LOG_X, LOG_Y, LOG_BOTH, LOG_COLOUR }; /* as --log lists them */
enum { CURVE_POINTS = 400, LONGEST_LABEL = 1000 };

bool frame_offers(figure_form form, const option *o)
{
    static const char *const meaningless[] = {
        [FORM_GRAPH] = "",
        [FORM_STACK] = "ylabel yrange line",
        [FORM_MAP] = "",
        [FORM_DRAWING] = "xrange yrange log line",
    };
    return !word_is_listed(o->name, meaningless[form]);
}

bool frame_takes(figure_form form, const option *o, const char *text)
{
    if (form != FORM_MAP || strcmp(o->name, "log") != 0) return frame_offers(form, o);
    return strcasecmp(text, "x") != 0 && strcasecmp(text, "y") != 0 && strcasecmp(text, "xy") != 0;
}

static bool is_log(const frame_options *frame, uint32_t which)
{
    return frame->log.given && (frame->log.value == which || frame->log.value == LOG_BOTH);
}

static bool read_end(const char *text, size_t size, const definition_list *names, double *end,
                     error *err)
{
    char copy[EXPR_LONGEST + 2];
    snprintf(copy, sizeof copy, "%.*s", (int)size, text);
    if (size == 0 || strcmp(copy, "*") == 0) return true;
    return expr_constant_with(copy, names, end, err) &&
           (axis_admits(&(axis){0}, *end) || FAIL(err, "'%.40s' has no value that fits", copy));
}

/* "LO:HI", where each is a constant such as 1/4, or is left out. */
static bool read_ends(axis_options *a, bool log, const definition_list *names, error *err)
{
    real_range *limits = &a->limits;
    *limits = (real_range){-INFINITY, INFINITY};
    if (!a->ends) return true;
    const char *colon = strchr(a->ends, ':');
    if (!colon) return FAIL(err, "expected LO:HI");
    if (!read_end(a->ends, (size_t)(colon - a->ends), names, &limits->first, err) ||
        !read_end(colon + 1, strlen(colon + 1), names, &limits->last, err))
        return false;
    if (limits->first >= limits->last) return FAIL(err, "LO must be less than HI");
    const axis scale = {.is_log = log};
    const bool low_fits = isinf(limits->first) || axis_admits(&scale, limits->first);
    const bool high_fits = isinf(limits->last) || axis_admits(&scale, limits->last);
    return (low_fits && high_fits) || FAIL(err, "a logarithmic axis must lie above 0");
}

/* Pixels are taken at a density that leaves the type a usual share of the picture. Numbers with no
 * unit are inches, unless they could only be pixels. */
static bool read_size(const char *text, figure_size *size, error *err)
{
    static const struct {
        const char *name;
        double per_inch;
    } units[] = {{"", 1}, {"in", 1}, {"cm", 2.54}, {"mm", 25.4}, {"pt", 72}, {"px", 0}};
    const size_t first = strspn(text, "0123456789."),
                 second = text[first] == 'x' ? strspn(text + first + 1, "0123456789.") : 0;
    double width, height;
    if (second == 0 || !text_to_real(text_format("%.*s", (int)first, text).text, &width, err) ||
        !text_to_real(text_format("%.*s", (int)second, text + first + 1).text, &height, err))
        return FAIL(err, "expected WxH, as 5x3, 12x8cm or 1600x900px");
    const char *unit = text + first + 1 + second;
    if (!*unit && fmin(width, height) >= 100) unit = "px";
    size_t i = 0;
    while (i < COUNT_OF(units) && strcmp(units[i].name, unit) != 0)
        i++;
    if (i == COUNT_OF(units)) return FAIL(err, "the unit must be in, cm, mm, pt or px");
    if (units[i].per_inch == 0) {
        if (fmin(width, height) < 100 || fmax(width, height) > 8000)
            return FAIL(err, "each side must be from 100 to 8000 pixels");
        size->pixels_per_inch = fmin(width / PAGE_WIDTH, height / 2.5);
    }
    const double per_inch = units[i].per_inch > 0 ? units[i].per_inch : size->pixels_per_inch;
    size->width = width / per_inch;
    size->height = height / per_inch;
    return (fmin(size->width, size->height) >= 1 && fmax(size->width, size->height) <= 30) ||
           FAIL(err, "each side must be from 1 to 30 inches, and this is %.3g x %.3g", size->width,
                size->height);
}

static bool check_text(const char *text, bool is_tex, const char *name, error *err)
{
    if (!text) return true;
    if (is_tex && !latex_check(text, err)) return FAIL_IN(err, "%s", name);
    return text_length(text) <= LONGEST_LABEL ||
           FAIL(err, "%s: give at most %d characters", name, LONGEST_LABEL);
}

/* What follows "x =" or "y =", or NULL. */
static const char *after_equals(const char *text, char name)
{
    text += strspn(text, " ");
    if (*text != name) return NULL;
    text += 1 + strspn(text + 1, " ");
    return text[0] == '=' && text[1] != '=' ? text + 1 : NULL;
}

static bool read_line(const char *text, const definition_list *names, figure_line *line, error *err)
{
    const char *upright = after_equals(text, 'x');
    const char *level = after_equals(text, 'y');
    *line = (figure_line){.kind = LINE_LEVEL, .formula = level ? level : text};
    if (upright) *line = (figure_line){.kind = LINE_UPRIGHT, .formula = upright};
    if (expr_constant_with(line->formula, names, &line->at, err))
        return isfinite(line->at) || FAIL(err, "'%.200s' has no value", text);
    if (upright) return false;
    /* What is no constant may be a curve. Trying it at one x finds any fault in the formula. */
    line->kind = LINE_CURVE;
    return expr_value_at(line->formula, names, 1, &line->at, err);
}

bool frame_read(frame_options *frame, error *err)
{
    if (!check_text(frame->title, frame->tex_labels, "--title", err) ||
        !check_text(frame->x.label, frame->tex_labels, "--xlabel", err) ||
        !check_text(frame->y.label, frame->tex_labels, "--ylabel", err))
        return false;
    if (!read_ends(&frame->x, is_log(frame, LOG_X), frame->definitions, err))
        return FAIL_IN(err, "--xrange");
    if (!read_ends(&frame->y, is_log(frame, LOG_Y), frame->definitions, err))
        return FAIL_IN(err, "--yrange");
    if (frame->size && !read_size(frame->size, &frame->parsed_size, err))
        return FAIL_IN(err, "--size");
    if (frame->colours && !colours_read(frame->colours, &frame->parsed_colours, err))
        return FAIL_IN(err, "--colours");
    for (size_t i = 0; i < frame->lines.count; i++)
        if (!read_line(frame->lines.items[i], frame->definitions, &frame->parsed_lines[i], err))
            return FAIL_IN(err, "--line");
    return true;
}

static void change_label(chart *c, const char **label, typed_label *typed, typed_label chosen)
{
    if (!chosen.text) return;
    *typed = chosen;
    *label = chosen.text;
    if (!chosen.is_tex) return;
    char *plain = latex_as_plain_text(chosen.text);
    if (plain) *label = chart_text(c, "%s", plain);
    c->incomplete = c->incomplete || !plain;
    free(plain);
}

/* The figure's own ends give way wherever the user's choices leave them no place. */
static void change_axis(axis *a, const axis_options *chosen, bool log)
{
    const real_range ends = chosen->limits;
    a->is_log = a->is_log || log;
    if (!axis_admits(a, a->low.value) || a->low.value >= ends.last) a->low.given = false;
    if (!axis_admits(a, a->high.value) || a->high.value <= ends.first) a->high.given = false;
    if (axis_admits(a, ends.first)) a->low = (optional_real){ends.first, true};
    if (axis_admits(a, ends.last)) a->high = (optional_real){ends.last, true};
}

static bool same_quantity(const axis *a, const char *label)
{
    return strcmp(a->label, label) == 0;
}

static bool add_curve(pane *p, trace_style style, const char *formula, const definition_list *names,
                      error *err)
{
    trace *t = pane_add_trace(p, style);
    const double low = p->x.low.value, high = p->x.high.value;
    for (int i = 0; i <= CURVE_POINTS; i++) {
        const double share = (double)i / CURVE_POINTS;
        chart_point point = {p->x.is_log ? low * pow(high / low, share)
                                         : low + share * (high - low)};
        if (!expr_value_at(formula, names, point.x, &point.y, err)) return FAIL_IN(err, "--line");
        trace_add(t, point);
    }
    return true;
}

/* The vertical axis widens to show a constant, but not for a curve, which may run off to infinity.
 */
static bool add_lines(pane *p, const frame_options *frame, error *err)
{
    static const ink colours[] = {INK_GUIDE, INK_RED, INK_GREY};
    static const mark marks[] = {
        [LINE_LEVEL] = MARK_LEVEL, [LINE_UPRIGHT] = MARK_UPRIGHT, [LINE_CURVE] = MARK_LINE};
    for (uint32_t i = 0; i < frame->lines.count; i++) {
        const figure_line *line = &frame->parsed_lines[i];
        const bool is_curve = line->kind == LINE_CURVE;
        const trace_style style = {marks[line->kind], colours[i % COUNT_OF(colours)],
                                   chart_formula(p->owner, frame->lines.items[i]), .dash = i,
                                   .is_backdrop = is_curve};
        if (!is_curve)
            trace_add(pane_add_trace(p, style), (chart_point){line->at, line->at});
        else if (!add_curve(p, style, line->formula, frame->definitions, err))
            return false;
    }
    return true;
}

static bool shows(const pane *p, const trace *t)
{
    for (const chart_point *point = t->points; point < t->points + t->count; point++) {
        if (t->style.mark == MARK_UPRIGHT) return axis_holds(&p->x, point->x);
        if (mark_has_extent(t->style.mark)
                ? point->high >= p->y.low.value && point->low <= p->y.high.value
                : axis_holds(&p->y, point->y))
            return true;
    }
    return false;
}

static void review_line(const pane *p, const trace *t, messenger messages)
{
    const char *text = t->style.title;
    if (!shows(p, t))
        say(messages, "warning", "--line %s lies outside the axes; see --xrange and --yrange",
            text);
    else if (p->y.is_count && t->style.mark == MARK_LEVEL && axis_holds(&p->x, t->points->y))
        say(messages, "note", "--line %s is a count; to mark a value, write --line 'x = ...'",
            text);
}

/* The user's lines are the last traces of the first panel. */
static void warn_of_unseen(const frame_options *frame, const chart *c, messenger messages)
{
    size_t left = 0;
    for (const trace *t = c->panels->traces; t; t = t->next)
        left++;
    bool shows_data = false;
    for (const trace *t = c->panels->traces; t; t = t->next, left--) {
        if (left > frame->lines.count)
            shows_data = shows_data || shows(c->panels, t);
        else
            review_line(c->panels, t, messages);
    }
    if (!shows_data && frame->y.ends) say(messages, "warning", "no point lies within --yrange");
    const size_t lost = scale_count_left_out(c);
    if (lost > 0)
        say(messages, "warning", "points left out because they are %s: %s",
            frame->log.given ? "not positive" : "beyond 1e150", text_of_count(lost).text);
}

static void change_colours(const colour_list *chosen, chart *c, messenger messages)
{
    const size_t series = colours_apply(chosen, c);
    if (series == 0)
        say(messages, "warning",
            "--colours has no effect on this figure, which has no series with a colour of its own");
    else if (series < chosen->count)
        say(messages, "warning", "--colours gives %zu colours, but the figure has only %zu series",
            chosen->count, series);
}

static void make_colours_log(chart *c, messenger messages)
{
    if (!c->colours.label)
        say(messages, "warning",
            "--log colour has no effect on this figure, which has no colour bar");
    else
        change_axis(&c->colours, &(axis_options){.limits = {-INFINITY, INFINITY}}, true);
}

bool frame_apply(const frame_options *frame, figure_form form, chart *c, messenger messages,
                 error *err)
{
    const typed_label title = {frame->title, frame->tex_labels},
                      x_label = {frame->x.label, frame->tex_labels},
                      y_label = {frame->y.label, frame->tex_labels};
    change_label(c, &c->title, &c->typed_title, title);
    if (frame->size) {
        c->width = frame->parsed_size.width;
        c->height = frame->parsed_size.height;
        c->pixels_per_inch = frame->parsed_size.pixels_per_inch;
        c->may_shrink = false;
    }
    if (frame->log.given && frame->log.value == LOG_COLOUR) make_colours_log(c, messages);
    /* This comes before the user's lines are added, so that they keep their colours. */
    if (frame->colours) change_colours(&frame->parsed_colours, c, messages);
    const char *across = c->panels->x.label, *up = c->panels->y.label;
    bool takes_lines[MOST_CHART_PANELS] = {false};
    for (size_t i = 0; i < c->count; i++) {
        pane *p = &c->panels[i];
        const bool same_x = same_quantity(&p->x, across);
        const bool same_y = form == FORM_STACK || same_quantity(&p->y, up);
        if (same_x) change_label(c, &p->x.label, &p->x.typed, x_label);
        if (same_y) change_label(c, &p->y.label, &p->y.typed, y_label);
        if (same_x) change_axis(&p->x, &frame->x, is_log(frame, LOG_X));
        if (same_y) change_axis(&p->y, &frame->y, is_log(frame, LOG_Y));
        takes_lines[i] = same_x && same_y;
    }
    if (!scale_across(c, err)) return false;
    for (size_t i = 0; i < c->count; i++)
        if (takes_lines[i] && !add_lines(&c->panels[i], frame, err)) return false;
    scale_up(c);
    if (c->incomplete) return FAIL_MEMORY(err);
    warn_of_unseen(frame, c, messages);
    return true;
}
