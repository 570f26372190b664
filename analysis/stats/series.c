#include "analysis/stats/series.h"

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

series series_between(const series *s, double first, double last)
{
    size_t begin = 0, end = s->count;
    while (begin < end && s->x[begin] < first)
        begin++;
    while (end > begin && s->x[end - 1] > last)
        end--;
    if (begin == end) return (series){0};
    return (series){.count = end - begin, .x = s->x + begin, .y = s->y + begin};
}
