#include "analysis/limits/limits_by_n.h"

#include <stdio.h>
#include <string.h>

enum { PAPER_ROWS = 4 };

const paper_size paper_sizes[PAPER_SIZES] = {
    {500, {400, 499}}, {2000, {1800, 2000}}, {3000, {2750, 3000}}};

/* The fractions that the paper weighs. They are inputs, to compare with. */
static const struct {
    const char *limit;
    int numerator, denominator;
} rationals[] = {{"L3H", 1, 4}, {"L3L", 3, 16}};

/* The n that heads a window's column. The paper's column for n = 500 has a window that ends at
 * 499. */
static uint32_t size_of(real_range window, uint32_t data_n)
{
    for (const paper_size *p = paper_sizes; p < paper_sizes + PAPER_SIZES; p++)
        if (p->window.first == window.first && p->window.last == window.last)
            return MIN(p->n, data_n);
    return (uint32_t)window.last;
}

/* Fills the cells rational and status: whether the interval holds the paper's fraction. */
static void add_rational(report_table *t, const report_table *limits, size_t row, uint32_t rows)
{
    for (size_t i = 0; rows == PAPER_ROWS && i < COUNT_OF(rationals); i++) {
        if (strcmp(report_cell(limits, row, "limit").text, rationals[i].limit) != 0) continue;
        const double value = (double)rationals[i].numerator / rationals[i].denominator;
        const double low = report_number(limits, row, "low");
        const double high = report_number(limits, row, "high");
        const char *status = low <= value && value <= high ? "within margin" : "outside margin";
        CELLS(t, STR(text_format("%d/%d", rationals[i].numerator, rationals[i].denominator).text),
              isfinite(high - low) ? STR(status) : BLANK);
        return;
    }
    CELLS(t, BLANK, BLANK);
}

void report_limits_by_n(report *out, const report_table *limits, const window_list *windows,
                        const source *data, double level)
{
    size_t shown[MOST_ITEMS] = {0}, count = 0;
    char names[MOST_ITEMS * sizeof ", from 4294967295 to 4294967295"] = "";
    uint32_t reached = 0;
    for (size_t w = 0; w < windows->count; w++) {
        const real_range window = windows->items[w];
        if (size_of(window, data->n) <= reached) continue;
        reached = size_of(window, data->n);
        snprintf(names + strlen(names), sizeof names - strlen(names), "%sfrom %.0f to %.0f",
                 count ? ", " : "", window.first, window.last);
        shown[count++] = w;
    }
    if (count == 0) return;
    report_table *t = report_add_table(
        out, "by_n",
        "Limit estimates at each size of the data, as means over the layers %s. The margin is half "
        "the %g%% interval for the last of these means, and does not allow for drift.",
        names, 100 * level);
    t->role = TABLE_DETAIL;
    t->for_print = true;
    COLUMNS(t, SYMBOL("limit"));
    for (size_t i = 0; i < count; i++)
        COLUMNS(t,
                FIXED(text_format("n ≤ %u", size_of(windows->items[shown[i]], data->n)).text, 5));
    COLUMNS(t, FIXED("margin", 5), TEXT("rational"), TEXT("status"));
    const size_t each = report_rows(limits) / windows->count;
    for (size_t q = 0; q < each; q++) {
        CELLS(t, report_cell(limits, q, "limit"));
        for (size_t i = 0; i < count; i++)
            CELLS(t, NUM(report_number(limits, shown[i] * each + q, "estimate")));
        const size_t last = shown[count - 1] * each + q;
        CELLS(t,
              NUM((report_number(limits, last, "high") - report_number(limits, last, "low")) / 2));
        add_rational(t, limits, last, data->rows);
    }
}
