#include "analysis/stats/series.h"

#include "common/invariant.h"
#include "common/system/memory.h"

#include <stdlib.h>

bool series_append(series *s, double x, double y, error *err)
{
    if (!memory_reserve(&s->x, &s->x_capacity, s->count + 1, sizeof x, err) ||
        !memory_reserve(&s->y, &s->y_capacity, s->count + 1, sizeof y, err))
        return false;
    s->x[s->count] = x;
    s->y[s->count++] = y;
    return true;
}

void series_clear(series *s)
{
    free(s->x);
    free(s->y);
    *s = (series){0};
}

bool series_is_in_order(const series *s)
{
    for (size_t i = 1; i < s->count; i++)
        if (!(s->x[i - 1] <= s->x[i])) return false;
    return true;
}

typedef struct {
    double x, y;
    size_t place;
} placed_point;

static int by_x_then_place(const void *left, const void *right)
{
    const placed_point *p = left, *q = right;
    if (p->x != q->x) return p->x < q->x ? -1 : 1;
    return (p->place > q->place) - (p->place < q->place);
}

bool series_sort(series *s, error *err)
{
    placed_point *points = memory_array(s->count, sizeof *points, err);
    if (!points) return false;
    for (size_t i = 0; i < s->count; i++)
        points[i] = (placed_point){s->x[i], s->y[i], i};
    qsort(points, s->count, sizeof *points, by_x_then_place);
    for (size_t i = 0; i < s->count; i++) {
        s->x[i] = points[i].x;
        s->y[i] = points[i].y;
    }
    free(points);
    return true;
}

series series_within(const series *s, real_range window)
{
    INVARIANT(s->axis.name && series_is_in_order(s));
    size_t begin = 0, end = s->count;
    while (begin < end && s->x[begin] < window.first)
        begin++;
    while (end > begin && s->x[end - 1] > window.last)
        end--;
    if (begin == end) return (series){.axis = s->axis};
    return (series){.count = end - begin, .x = s->x + begin, .y = s->y + begin, .axis = s->axis};
}

bool series_is_right_of_zero(const series *s, error *err)
{
    const char *name = s->axis.name ? s->axis.name : "x";
    for (size_t i = 0; i < s->count; i++)
        if (!(s->x[i] > 0))
            return FAIL(err,
                        "a power of %s needs %s > 0, but there is a point at %g; narrow --range",
                        name, name, s->x[i]);
    return true;
}
