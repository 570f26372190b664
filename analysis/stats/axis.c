#include "analysis/stats/axis.h"

#include "common/text/items.h"

double axis_length(const series_axis *axis)
{
    return axis->end - axis->origin;
}

series_axis axis_up_to(const series_axis *axis, double end)
{
    series_axis shorter = *axis;
    shorter.end = end;
    return shorter;
}

double axis_floor(const series_axis *axis, double x)
{
    return axis->is_whole ? floor(x) : x;
}

double axis_round(const series_axis *axis, double x)
{
    return axis->is_whole ? round(x) : x;
}

double axis_after(const series_axis *axis, double x)
{
    return axis->is_whole ? x + 1 : nextafter(x, INFINITY);
}

real_range axis_last_part(const series_axis *axis, uint32_t parts)
{
    return (real_range){axis->end - axis_floor(axis, axis_length(axis) / parts), axis->end};
}

real_range axis_without_first_part(const series_axis *axis, uint32_t parts)
{
    const double first = axis->origin + axis_floor(axis, axis_length(axis) / parts);
    return (real_range){fmax(first, axis_after(axis, axis->origin)), axis->end};
}

column axis_column(const series_axis *axis, const char *name)
{
    return axis->is_whole ? INTEGER(name) : GENERAL(name, 6);
}

column axis_column_among(const series_axis *axis, const char *name, const char *others)
{
    return axis_column(axis, word_is_listed(name, others) ? "x" : name);
}

static bool window_is_whole(real_range window)
{
    return window.first == floor(window.first) && window.last == floor(window.last);
}

bool window_to_range(real_range window, range *whole, error *err)
{
    if (!window_is_whole(window) || window.first < 0 || window.last > UINT32_MAX)
        return FAIL(err, "--range: expected LO:HI in whole numbers from 0 to %u, and got %s",
                    UINT32_MAX, window_text(window).text);
    *whole = (range){(uint32_t)window.first, (uint32_t)window.last};
    return true;
}

bool axis_clip(const series_axis *axis, real_range *window, error *err)
{
    const double least = axis->is_whole ? axis->origin + 1 : axis->origin;
    if (axis->is_whole && !window_is_whole(*window))
        return FAIL(err, "--range: %s is whole, so expected LO:HI in whole numbers, and got %s",
                    axis->name, window_text(*window).text);
    if (window->first > axis->end || window->last < least)
        return FAIL_SHORT(err, "the range %s holds no %s: the data run from %s = %.15g to %.15g",
                          window_text(*window).text, axis->point, axis->name, least, axis->end);
    *window = (real_range){fmax(window->first, least), fmin(window->last, axis->end)};
    return true;
}

short_text window_text(real_range window)
{
    return text_format("%.15g:%.15g", window.first, window.last);
}
