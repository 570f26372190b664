#include "common/report/report_edit.h"

#include <stdio.h>
#include <string.h>

static void swap_columns(report_table *t, size_t i, size_t j)
{
    const column moved = t->columns[i];
    t->columns[i] = t->columns[j];
    t->columns[j] = moved;
    for (cell *row = t->cells; row && row < t->cells + t->cell_count; row += t->column_count) {
        const cell value = row[i];
        row[i] = row[j];
        row[j] = value;
    }
}

static void keep_first_columns(report_table *t, size_t count)
{
    const size_t rows = report_rows(t);
    for (size_t row = 0; row < rows; row++)
        memmove(t->cells + row * count, t->cells + row * t->column_count, count * sizeof(cell));
    t->cell_count = rows * count;
    t->column_count = count;
}

static bool no_such_column(const report_table *t, size_t kept, const char *name, int length,
                           error *err)
{
    char names[sizeof err->message / 2] = "";
    for (size_t i = kept, used = 0; i < t->column_count && used < sizeof names; i++)
        used += (size_t)snprintf(names + used, sizeof names - used, " %s", t->columns[i].name);
    return FAIL(err,
                "--keep: '%.*s' is not a column of the part %s, or is named twice; there remain:%s",
                MIN(length, 40), name, t->name, names);
}

static bool keep_columns(report_table *t, const char *names, error *err)
{
    for (size_t kept = 0;; names++) {
        names += strspn(names, " ");
        const size_t length = strcspn(names, ",");
        size_t i = kept;
        while (i < t->column_count && (strlen(t->columns[i].name) != length ||
                                       strncmp(t->columns[i].name, names, length) != 0))
            i++;
        if (i == t->column_count) return no_such_column(t, kept, names, (int)length, err);
        swap_columns(t, kept++, i);
        names += length;
        if (*names) continue;
        keep_first_columns(t, kept);
        return true;
    }
}

bool report_edit(report *r, const char *part, const char *keep, const char *caption, error *err)
{
    for (report_table *t = r->tables; t < r->tables + r->table_count; t++) {
        if (part && strcmp(t->name, part) != 0) continue;
        if (caption) t->caption = caption;
        return !keep || keep_columns(t, keep, err);
    }
    return true;
}
