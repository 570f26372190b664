#include "common/report/report.h"

#include "common/system/memory.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool reserve(report *r, void *address, size_t *capacity, size_t count, size_t size)
{
    error ignored;
    r->incomplete = r->incomplete || !memory_reserve(address, capacity, count, size, &ignored);
    return !r->incomplete;
}

/* Takes ownership of `text`, which is NULL if it could not be made. */
static const char *keep(report *r, char *text)
{
    if (text && reserve(r, &r->texts, &r->text_capacity, r->text_count + 1, sizeof text)) {
        r->texts[r->text_count++] = text;
        return text;
    }
    free(text);
    r->incomplete = true;
    return "";
}

PRINTF_LIKE(2, 0) static const char *keep_formatted(report *r, const char *format, va_list values)
{
    char *text;
    return keep(r, vasprintf(&text, format, values) < 0 ? NULL : text);
}

report_table *report_add_table(report *r, const char *name, const char *caption_format, ...)
{
    assert(r->table_count < REPORT_TABLES);
    report_table *t = &r->tables[r->table_count++];
    va_list values;
    va_start(values, caption_format);
    *t = (report_table){
        .owner = r, .name = name, .caption = keep_formatted(r, caption_format, values)};
    va_end(values);
    return t;
}

void report_add_columns(report_table *t, const column *columns, size_t count)
{
    assert(t->cell_count == 0);
    if (!reserve(t->owner, &t->columns, &t->column_capacity, t->column_count + count,
                 sizeof *columns))
        return;
    for (size_t i = 0; i < count; i++) {
        column *added = &t->columns[t->column_count++];
        *added = columns[i];
        added->largest = 0;
        added->rounded_to = t->owner->digits;
        added->name = keep(t->owner, strdup(added->name));
    }
}

void report_add_cells(report_table *t, const cell *cells, size_t count)
{
    if (!reserve(t->owner, &t->cells, &t->cell_capacity, t->cell_count + count, sizeof *cells))
        return;
    for (size_t i = 0; i < count; i++) {
        if (t->column_count > 0 && isfinite(cells[i].number)) {
            column *c = &t->columns[t->cell_count % t->column_count];
            c->largest = fmax(c->largest, fabs(cells[i].number));
        }
        cell *added = &t->cells[t->cell_count++];
        *added = cells[i];
        if (added->text) added->text = keep(t->owner, strdup(added->text));
    }
}

void report_add_note(report *r, note_role role, const char *format, ...)
{
    assert(r->note_count < REPORT_NOTES);
    size_t place = r->note_count++;
    for (; note_leads(role) && place > 0 && !note_leads(r->notes[place - 1].role); place--)
        r->notes[place] = r->notes[place - 1];
    va_list values;
    va_start(values, format);
    r->notes[place] = (report_remark){keep_formatted(r, format, values), role};
    va_end(values);
}

bool report_has_answer(const report *r)
{
    return r->note_count > 0 && note_leads(r->notes[0].role);
}

bool report_check(const report *r, error *err)
{
    if (r->incomplete) return FAIL_MEMORY(err);
    for (size_t i = 0; i < r->table_count; i++)
        assert(r->tables[i].cell_count == report_rows(&r->tables[i]) * r->tables[i].column_count);
    return true;
}

void report_clear(report *r)
{
    for (size_t i = 0; i < r->table_count; i++) {
        free(r->tables[i].columns);
        free(r->tables[i].cells);
    }
    for (size_t i = 0; i < r->text_count; i++)
        free(r->texts[i]);
    free(r->texts);
    *r = (report){0};
}

const report_table *report_find(const report *r, const char *name)
{
    for (size_t i = 0; i < r->table_count; i++)
        if (strcmp(r->tables[i].name, name) == 0) return &r->tables[i];
    return NULL;
}

size_t report_rows(const report_table *t)
{
    return t && t->column_count ? t->cell_count / t->column_count : 0;
}

const column *report_column(const report_table *t, const char *name)
{
    for (size_t i = 0; t && i < t->column_count; i++)
        if (strcmp(t->columns[i].name, name) == 0) return &t->columns[i];
    return NULL;
}

bool report_has_column(const report_table *t, const char *name)
{
    return report_column(t, name) != NULL;
}

cell report_cell(const report_table *t, size_t row, const char *column_name)
{
    for (size_t i = 0; row < report_rows(t) && i < t->column_count; i++)
        if (strcmp(t->columns[i].name, column_name) == 0)
            return t->cells[row * t->column_count + i];
    return BLANK;
}

double report_number(const report_table *t, size_t row, const char *column_name)
{
    return report_cell(t, row, column_name).number;
}

static bool row_has_key(const cell *cells, size_t count, const char *key)
{
    for (size_t i = 0; i < count; i++) {
        const short_text number = text_of_real(cells[i].number);
        const char *text = cells[i].text ? cells[i].text : number.text;
        const size_t length = strlen(text);
        if (strncmp(key, text, length) != 0) return false;
        if (key[length] != '/') return key[length] == '\0';
        key += length + 1;
    }
    return false;
}

size_t report_row_of(const report_table *t, const char *key)
{
    size_t row = 0;
    while (row < report_rows(t) &&
           !row_has_key(t->cells + row * t->column_count, t->column_count, key))
        row++;
    return row;
}

row_extremes report_extremes(const report_table *t, size_t first, const char *column_name)
{
    row_extremes found = {report_rows(t), report_rows(t)};
    double least = INFINITY, most = -INFINITY;
    for (size_t row = first; row < report_rows(t); row++) {
        const double value = report_number(t, row, column_name);
        if (value < least) found.least = row;
        if (value > most) found.most = row;
        least = fmin(least, value);
        most = fmax(most, value);
    }
    return found;
}

size_t report_row_of_largest(const report_table *t, const char *column_name)
{
    const size_t row = report_extremes(t, 0, column_name).most;
    return row < report_rows(t) ? row : 0;
}

bool cell_is_missing(cell value)
{
    return !value.text && !isfinite(value.number);
}
