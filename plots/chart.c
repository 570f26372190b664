#include "plots/chart.h"

#include "common/system/memory.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool chart_init(chart *c, double width, double height, error *err)
{
    *c = (chart){.width = width, .height = height, .columns = 1};
    c->panels = memory_array(MOST_CHART_PANELS, sizeof *c->panels, err);
    return c->panels != NULL;
}

void chart_clear(chart *c)
{
    for (size_t i = 0; i < c->count; i++) {
        for (trace *t = c->panels[i].traces, *next; t; t = next) {
            next = t->next;
            free(t->points);
            free(t);
        }
    }
    for (size_t i = 0; i < c->text_count; i++)
        free(c->texts[i]);
    free(c->texts);
    free(c->panels);
    *c = (chart){0};
}

const char *chart_text(chart *c, const char *format, ...)
{
    error no_memory;
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const bool ok = memory_reserve(&c->texts, &c->text_capacity, c->text_count + 1,
                                   sizeof *c->texts, &no_memory) &&
                    vasprintf(&text, format, arguments) >= 0;
    va_end(arguments);
    c->incomplete = c->incomplete || !ok;
    if (!ok) return "";
    c->texts[c->text_count++] = text;
    return text;
}

const char *chart_formula(chart *c, const char *typed)
{
    static const char *const signs[][2] = {{"<=", "≤"},    {">=", "≥"}, {"!=", "≠"},
                                           {" - ", " − "}, {"**", "^"}, {"*", "·"}};
    const char *printed = "";
    for (const char *next = typed; *next;) {
        size_t i = 0;
        while (i < COUNT_OF(signs) && strncmp(next, signs[i][0], strlen(signs[i][0])) != 0)
            i++;
        const size_t plain = i < COUNT_OF(signs) ? 0 : 1 + strcspn(next + 1, "<>! *");
        printed = chart_text(c, "%s%.*s%s", printed, (int)plain, next, plain ? "" : signs[i][1]);
        next += plain ? plain : strlen(signs[i][0]);
    }
    return printed;
}

pane *chart_add_panel(chart *c, const char *x_label, const char *y_label)
{
    assert(c->count < MOST_CHART_PANELS);
    pane *p = &c->panels[c->count++];
    p->owner = c;
    p->x.label = chart_text(c, "%s", x_label);
    p->y.label = chart_text(c, "%s", y_label);
    return p;
}

void axis_fix(axis *a, double low, double high)
{
    a->low = (optional_real){low, true};
    a->high = (optional_real){high, true};
}

bool axis_holds(const axis *a, double value)
{
    return value >= VALUE_OR(a->low, -INFINITY) && value <= VALUE_OR(a->high, INFINITY);
}

trace *pane_add_trace(pane *p, trace_style style)
{
    trace **end = &p->traces;
    while (*end)
        end = &(*end)->next;
    *end = malloc(sizeof **end);
    if (style.size == 0) style.size = 1;
    if (style.mark == MARK_MAP && style.width == 0) style.width = style.height = 1;
    if (*end) **end = (trace){p->owner, style};
    p->owner->incomplete = p->owner->incomplete || !*end;
    return *end;
}

void trace_add(trace *t, chart_point point)
{
    error no_memory;
    if (!t) return;
    if (memory_reserve(&t->points, &t->capacity, t->count + 1, sizeof point, &no_memory))
        t->points[t->count++] = point;
    else
        t->owner->incomplete = true;
}

static bool is_chosen(const trace_columns *from, size_t row)
{
    if (!from->where) return true;
    const cell own = report_cell(from->table, row, from->where);
    if (cell_is_missing(from->is)) return cell_is_missing(own);
    if (!from->is.text) return own.number == from->is.number;
    return own.text && strcmp(own.text, from->is.text) == 0;
}

static double number_in(const trace_columns *from, size_t row, const char *name)
{
    assert(!name || report_has_column(from->table, name));
    return name ? report_number(from->table, row, name) : NAN;
}

trace *pane_plot(pane *p, trace_style style, trace_columns from)
{
    trace *t = pane_add_trace(p, style);
    for (size_t row = 0; row < report_rows(from.table); row++)
        if (is_chosen(&from, row))
            trace_add(t, (chart_point){.x = number_in(&from, row, from.x),
                                       .y = number_in(&from, row, from.y),
                                       .low = number_in(&from, row, from.low),
                                       .high = number_in(&from, row, from.high)});
    return t;
}

static const trace *first_titled(const chart *c, const char *title)
{
    for (const pane *p = c->panels; p < c->panels + c->count; p++)
        for (const trace *t = p->traces; t; t = t->next)
            if (t->style.title && strcmp(t->style.title, title) == 0) return t;
    return NULL;
}

const trace *chart_next_entry(const chart *c, const trace *after)
{
    for (const pane *p = c->panels; p < c->panels + c->count; p++) {
        for (const trace *t = p->traces; t; t = t->next) {
            if (!after && t->style.title && first_titled(c, t->style.title) == t) return t;
            if (t == after) after = NULL;
        }
    }
    return NULL;
}
