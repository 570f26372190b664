#include "common/report/quote.h"

#include "common/report/render.h"

#include <string.h>

enum { MOST_NAMED = 6 };

short_text quote_cell(const report_table *t, size_t row, const char *column_name)
{
    const cell value = report_cell(t, row, column_name);
    if (value.text) return text_format("%s", value.text);
    if (cell_is_missing(value)) return (short_text){"unknown"};
    const column *c = t->columns;
    while (strcmp(c->name, column_name) != 0)
        c++;
    if (c->type == COLUMN_INTEGER && value.number >= 1e4 && value.number < 1e19)
        return text_of_count((uint64_t)value.number);
    return number_for_people(c, value);
}

short_text quote_interval(const report *r, double low, double high)
{
    const column style = {.type = COLUMN_GENERAL, .digits = 12, .rounded_to = r->digits};
    return text_format("%s to %s", number_for_people(&style, WITHIN(low, low, high)).text,
                       number_for_people(&style, WITHIN(high, low, high)).text);
}

short_text quote_count(uint64_t count, const char *noun)
{
    return text_format("%s %s%s", text_of_count(count).text, noun, count == 1 ? "" : "s");
}

typedef struct {
    size_t count;
    short_text first[MOST_NAMED];
} list_items;

static void add_item(list_items *items, short_text item)
{
    if (items->count < MOST_NAMED) items->first[items->count] = item;
    items->count++;
}

static quoted_list join(list_items *items)
{
    quoted_list list = {.count = items->count};
    const size_t shown = MIN(items->count, MOST_NAMED);
    if (items->count > shown)
        items->first[shown - 1] = text_format("%zu more", items->count - (shown - 1));
    for (size_t i = 0; i < shown; i++) {
        const size_t used = strlen(list.text);
        const char *separator = i + 1 < shown ? ", " : " and ";
        snprintf(list.text + used, sizeof list.text - used, "%s%s", i > 0 ? separator : "",
                 items->first[i].text);
    }
    return list;
}

quoted_list quote_rows_where(const report_table *t, const char *name_column,
                             const char *test_column, const char *wanted)
{
    list_items items = {0};
    for (size_t row = 0; row < report_rows(t); row++)
        if (strcmp(QUOTE(t, row, test_column), wanted) == 0)
            add_item(&items, quote_cell(t, row, name_column));
    return join(&items);
}

quoted_list quote_intervals(const report_table *t, size_t first_row, size_t step,
                            const char *name_column)
{
    list_items items = {0};
    for (size_t row = first_row; row < report_rows(t); row += step) {
        const double low = report_number(t, row, "low"), high = report_number(t, row, "high");
        if (isfinite(high - low))
            add_item(&items, text_format("%s for %s", quote_interval(t->owner, low, high).text,
                                         QUOTE(t, row, name_column)));
    }
    return join(&items);
}
