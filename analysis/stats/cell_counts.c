#include "analysis/stats/cell_counts.h"

#include "common/system/memory.h"

#include <stdlib.h>

/* The arrays take over when there is one case for so many cells. */
enum { CELLS_TO_A_LISTED_CASE = 8, PLACES_BEFORE_CELLS = -CELL_UNDEFINED };

typedef struct listed_case {
    int32_t cell;
    double value;
} listed_case;

static void add_list(cell_counts *into, const cell_counts *from)
{
    for (size_t i = 0; i < from->listed; i++) {
        into->counts[from->list[i].cell]++;
        if (into->sums) into->sums[from->list[i].cell] += from->list[i].value;
    }
}

static bool make_arrays(cell_counts *c, cell_layout layout, error *err)
{
    if (c->counts) return true;
    const size_t places = PLACES_BEFORE_CELLS + layout.cells;
    uint64_t *counts = memory_array(places, sizeof *counts, err);
    double *sums = counts && layout.has_sums ? memory_array(places, sizeof *sums, err) : NULL;
    if (!counts || (layout.has_sums && !sums)) {
        free(counts);
        return false;
    }
    cell_counts made = {counts + PLACES_BEFORE_CELLS, sums ? sums + PLACES_BEFORE_CELLS : NULL};
    add_list(&made, c);
    free(c->list);
    *c = made;
    return true;
}

bool cell_counts_add(cell_counts *c, cell_layout layout, const int32_t *cells, const double *values,
                     size_t count, error *err)
{
    if (!c->counts && c->listed + count <= layout.cells / CELLS_TO_A_LISTED_CASE) {
        if (!memory_reserve(&c->list, &c->capacity, c->listed + count, sizeof *c->list, err))
            return false;
        for (size_t i = 0; i < count; i++)
            c->list[c->listed++] = (listed_case){cells[i], layout.has_sums ? values[i] : 0};
        return true;
    }
    if (!make_arrays(c, layout, err)) return false;
    uint64_t *counts = c->counts;
    for (size_t i = 0; i < count; i++)
        counts[cells[i]]++;
    for (size_t i = 0; c->sums && i < count; i++)
        c->sums[cells[i]] += values[i];
    return true;
}

bool cell_counts_merge(cell_counts *into, const cell_counts *part, cell_layout layout, error *err)
{
    if (!make_arrays(into, layout, err)) return false;
    add_list(into, part);
    uint64_t *restrict counts = into->counts;
    double *restrict sums = into->sums;
    const ptrdiff_t end = (ptrdiff_t)layout.cells;
    for (ptrdiff_t i = CELL_UNDEFINED; part->counts && i < end; i++)
        counts[i] += part->counts[i];
    for (ptrdiff_t i = 0; sums && part->sums && i < end; i++)
        sums[i] += part->sums[i];
    return true;
}

void cell_counts_clear(cell_counts *c)
{
    if (c->counts) free(c->counts - PLACES_BEFORE_CELLS);
    if (c->sums) free(c->sums - PLACES_BEFORE_CELLS);
    free(c->list);
    *c = (cell_counts){0};
}

/* The list, which may have twice the room that it needs, lasts until the arrays are filled. */
double cell_counts_bytes(cell_layout layout)
{
    const size_t for_each = sizeof(uint64_t) + (layout.has_sums ? sizeof(double) : 0);
    return (double)layout.cells *
           ((double)for_each + 2.0 * sizeof(listed_case) / CELLS_TO_A_LISTED_CASE);
}

uint64_t cell_counts_total(const cell_counts *c, cell_layout layout)
{
    uint64_t total = 0;
    for (size_t i = 0; i < layout.cells; i++)
        total += c->counts[i];
    return total;
}

double cell_counts_distance(const cell_counts *x, const cell_counts *y, cell_layout layout)
{
    const double all_x = (double)cell_counts_total(x, layout);
    const double all_y = (double)cell_counts_total(y, layout);
    double sum = 0;
    for (size_t i = 0; i < layout.cells; i++)
        sum += fabs((double)x->counts[i] / all_x - (double)y->counts[i] / all_y);
    return sum / 2;
}
