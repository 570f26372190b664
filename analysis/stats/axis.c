#include "analysis/stats/axis.h"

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

short_text window_text(real_range window)
{
    return text_format("%.15g:%.15g", window.first, window.last);
}
