/* Aligned columns and wrapped notes, for a terminal. */
#include "common/report/render.h"

#include "common/text/wrap.h"

#include <string.h>

enum { LINE = 96, MOST_COLUMNS = 128 };

/* Row 0 is the header. */
static const char *shown(const report_table *t, size_t row, size_t i, short_text *storage)
{
    if (row == 0) return t->columns[i].name;
    const cell value = t->cells[(row - 1) * t->column_count + i];
    if (value.text) return value.text;
    *storage = number_for_people(&t->columns[i], value);
    return *storage->text ? storage->text : "-";
}

static void print_as_list(const report_table *t, FILE *out)
{
    size_t width = 0;
    for (size_t i = 0; i < t->column_count; i++)
        width = MAX(width, strlen(t->columns[i].name));
    short_text storage;
    for (size_t i = 0; i < t->column_count; i++)
        fprintf(out, "  %-*s  %s\n", (int)width, t->columns[i].name, shown(t, 1, i, &storage));
}

static void print_table(const report_table *t, FILE *out)
{
    const size_t rows = report_rows(t), count = MIN(t->column_count, MOST_COLUMNS);
    size_t widths[MOST_COLUMNS] = {0}, total = 0;
    short_text storage;
    for (size_t i = 0; i < count; i++) {
        for (size_t row = 0; row <= rows; row++) {
            const size_t width = text_length(shown(t, row, i, &storage));
            widths[i] = MAX(widths[i], width);
        }
        total += widths[i] + 2;
    }
    print_wrapped(out, t->caption, 0, LINE);
    if (rows == 1 && total > LINE) {
        print_as_list(t, out);
        return;
    }
    for (size_t row = 0; row <= rows; row++) {
        for (size_t i = 0; i < count; i++) {
            const char *text = shown(t, row, i, &storage);
            const int padding = (int)(widths[i] - text_length(text));
            if (column_is_text(&t->columns[i]))
                fprintf(out, "  %s%*s", text, i + 1 < count ? padding : 0, "");
            else
                fprintf(out, "  %*s%s", padding, "", text);
        }
        fputc('\n', out);
    }
}

void render_text(const report *r, const report_table *only, FILE *out)
{
    if (only) {
        print_table(only, out);
        return;
    }
    for (size_t i = 0; i < r->lead_count; i++)
        print_wrapped(out, r->notes[i], 0, LINE);
    size_t printed = r->lead_count;
    for (const report_table *t = r->tables; t < r->tables + r->table_count; t++) {
        if (t->bulky || report_rows(t) == 0) continue;
        if (printed++) fputc('\n', out);
        print_table(t, out);
    }
    for (size_t i = r->lead_count; i < r->note_count; i++) {
        if (i == r->lead_count && printed) fputc('\n', out);
        print_wrapped(out, r->notes[i], 0, LINE);
    }
    for (const report_table *t = r->tables; t < r->tables + r->table_count; t++)
        if (t->bulky) fprintf(out, "--part %s: %s\n", t->name, t->caption);
}
