/* The tally of summary.h, which counts one layer's positions as they come. */
#include "common/quantile.h"
#include "common/system/memory.h"
#include "common/vectors.h"
#include "solver/stream/summary.h"

#include <stdlib.h>

enum { MARKED_ROWS = 3 }; /* the boards whose tallies start with marks */

/* An opening in row r leaves r full rows above a rectangle: (a, ..., a, x, ..., x) with x < a. */
static void note_opening(tally *t, const chunk *positions, size_t i)
{
    const uint32_t a = positions->length[0][i], x = positions->length[positions->rows - 1][i];
    uint32_t r = 1;
    while (r < positions->rows && positions->length[r][i] == a)
        r++;
    if (r < positions->rows && positions->length[r][i] == x) t->opening_after[r] = x + 1;
}

WIDEST_VECTORS static bool agree_anywhere(const uint32_t *x, const uint32_t *y, size_t count)
{
    uint32_t agree = 0;
    for (size_t i = 0; i < count; i++) /* with no early exit, so that it vectorises */
        agree |= x[i] == y[i];
    return agree;
}

static void note_openings(tally *t, const chunk *positions)
{
    const uint32_t *b = positions->length[1], *last = positions->length[positions->rows - 1];
    const size_t end = positions->count - 1;
    /* With b < a, an opening is (a, b, ..., b), which is the last position that has this b. */
    const bool only_the_last =
        b[end] < positions->length[0][0] && (b[0] == b[end] || !agree_anywhere(b, last, end));
    for (size_t i = only_the_last ? end : 0; i <= end; i++)
        if (b[i] == last[i] || b[i] == positions->length[0][0]) note_opening(t, positions, i);
}

static void widen(uint32_t *restrict histogram, const uint8_t *restrict marks, size_t count)
{
    for (size_t i = 0; i < count; i++)
        histogram[i] = marks[i];
}

bool tally_make_histograms(tally *t, uint32_t rows, uint32_t a, error *err)
{
    if (t->histograms) return true;
    const size_t lengths = (size_t)a + 1;
    t->histograms = memory_array((rows - 1) * lengths + TALLY_SPARE_BINS, sizeof(uint32_t), err);
    if (!t->histograms) return false;
    for (uint32_t r = 1; t->count == 1 && r < rows; r++)
        t->histograms[(r - 1) * lengths + t->lone[r]] = 1;
    if (t->marks) widen(t->histograms, t->marks, (rows - 1) * lengths);
    free(t->marks);
    t->marks = NULL;
    return true;
}

static bool make_marks(tally *t, uint32_t a, error *err)
{
    if (t->marks) return true;
    t->marks = memory_array((size_t)a + 1, MARKED_ROWS - 1, err);
    if (!t->marks) return false;
    if (t->count == 1) t->marks[t->lone[1]] = t->marks[(size_t)a + 1 + t->lone[2]] = 1;
    return true;
}

/* Marks the positions, or changes nothing and fails if some length has been seen already. That
 * cannot happen with P-positions, but a file may hold anything. */
static bool add_to_marks(tally *t, const chunk *positions)
{
    uint8_t *restrict of_b = t->marks, *restrict of_c = of_b + positions->length[0][0] + 1;
    const uint32_t *b = positions->length[1], *c = positions->length[2];
    const size_t count = positions->count;
    size_t i = 0;
#pragma GCC unroll 4
    for (; i < count; i++) {
        uint8_t *mark_b = &of_b[b[i]], *mark_c = &of_c[c[i]];
        if (*mark_b || *mark_c) break;
        *mark_b = *mark_c = 1;
    }
    if (i == count) return true;
    while (i-- > 0)
        of_b[b[i]] = of_c[c[i]] = 0;
    return false;
}

static void add_to_histograms(tally *t, const chunk *positions)
{
    const size_t lengths = (size_t)positions->length[0][0] + 1, count = positions->count;
    bool sorted = true; /* as a column is, when all those before it are constant */
    for (uint32_t r = 1; r < positions->rows; r++) {
        uint32_t *restrict histogram = t->histograms + (r - 1) * lengths;
        const uint32_t *restrict column = positions->length[r];
        sorted = sorted && column[0] == column[count - 1];
        if (sorted) {
            histogram[column[0]] += (uint32_t)count;
            continue;
        }
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++)
            histogram[column[i]]++;
    }
}

/* Counts the positions in the cheapest form that can hold them. */
static bool count_lengths(tally *t, const chunk *positions, error *err)
{
    const uint32_t rows = positions->rows, a = positions->length[0][0];
    if (!t->histograms && t->count + positions->count == 1) {
        for (uint32_t r = 1; r < rows; r++)
            t->lone[r] = positions->length[r][0];
        return true;
    }
    if (!t->histograms && rows == MARKED_ROWS) {
        if (!make_marks(t, a, err)) return false;
        if (add_to_marks(t, positions)) return true;
    }
    if (!tally_make_histograms(t, rows, a, err)) return false;
    add_to_histograms(t, positions);
    return true;
}

bool tally_add(tally *t, const chunk *positions, error *err)
{
    if (!count_lengths(t, positions, err)) return false;
    t->count += positions->count;
    if (positions->rows > 1) note_openings(t, positions);
    return true;
}

/* A place in a histogram. It only moves forwards, so a median takes one pass. */
typedef struct {
    const uint32_t *histogram, *bin;
    uint64_t seen; /* the positions in that bin and those before it */
} histogram_cursor;

static double kth_length(void *context, uint64_t k)
{
    histogram_cursor *at = context;
    const uint32_t *bin = at->bin;
    uint64_t seen = at->seen;
    while (seen <= k) {
        bin++;
        seen += *bin;
    }
    at->bin = bin;
    at->seen = seen;
    return (double)(bin - at->histogram);
}

static double median_of(const uint32_t *histogram, uint64_t total)
{
    histogram_cursor start = {.histogram = histogram, .bin = histogram, .seen = histogram[0]};
    return quantile_of(total, 0.5, kth_length, &start);
}

/* The same for marks. */
typedef struct {
    const uint8_t *marks;
    size_t lengths, next;
    uint64_t seen; /* the marks before `next` */
} mark_cursor;

static double kth_mark(void *context, uint64_t k)
{
    enum { LEAP = 128 }; /* few enough marks to add up in a byte */
    mark_cursor *at = context;
    while (at->next + LEAP <= at->lengths && at->seen + LEAP <= k) {
        uint8_t sum = 0;
        for (size_t i = 0; i < LEAP; i++)
            sum += at->marks[at->next + i];
        at->seen += sum;
        at->next += LEAP;
    }
    while (at->seen <= k)
        at->seen += at->marks[at->next++];
    return (double)(at->next - 1);
}

static double median_of_row(const tally *t, uint32_t row, uint32_t a)
{
    const size_t lengths = (size_t)a + 1, start = (row - 1) * lengths;
    if (t->histograms) return median_of(t->histograms + start, t->count);
    if (!t->marks) return t->lone[row];
    return quantile_of(t->count, 0.5, kth_mark, &(mark_cursor){t->marks + start, lengths});
}

bool tally_finish(const tally *t, uint32_t rows, uint32_t a, layer_summary *layer, error *err)
{
    if (t->count > UINT32_MAX) return FAIL(err, "layer %u has too many positions to tally", a);
    if (t->count == 0 && rows > 1) return FAIL(err, "layer %u has no position", a);
    *layer = layer_without_openings(a, rows, t->count);
    for (uint32_t r = 1; r < rows; r++) {
        layer->opening[r] = t->opening_after[r] ? t->opening_after[r] - 1 : NO_OPENING;
        layer->median[r] = median_of_row(t, r, a);
    }
    return true;
}

void tally_clear(tally *t)
{
    free(t->marks);
    free(t->histograms);
    *t = (tally){0};
}

holding tallies_hold(const void *context, pass_size size)
{
    (void)context;
    const size_t for_each_length = sizeof(uint32_t) + (size.rows == MARKED_ROWS);
    return (holding){.per_layer = (size.rows - 1) * (size.n + 1.0) * (double)for_each_length};
}
