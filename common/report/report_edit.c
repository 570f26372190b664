#include "common/report/report_edit.h"

#include "common/report/latex_markup.h"
#include "common/text/items.h"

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
    for (size_t i = 0; i < count; i++)
        t->columns[i].role = SHOWN_ALWAYS;
}

typedef struct {
    char text[sizeof(((error *)0)->message) / 2];
} name_list;

static name_list columns_from(const report_table *t, size_t first)
{
    name_list names = {""};
    for (size_t i = first, used = 0; i < t->column_count && used < sizeof names.text; i++)
        used += (size_t)snprintf(names.text + used, sizeof names.text - used, "%s%s",
                                 i > first ? ", " : "", t->columns[i].name);
    return names;
}

static bool no_such_column(const report_table *t, size_t kept, const char *name, int length,
                           error *err)
{
    return FAIL(
        err, "--keep: '%.*s' is not a column of the part %s, or is named twice; there remain: %s",
        MIN(length, 40), name, t->name, columns_from(t, kept).text);
}

static bool keep_columns(report_table *t, const char *names, error *err)
{
    for (size_t kept = 0;; names++) {
        names += strspn(names, " ");
        const size_t length = item_length(names);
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

/* The TeX of a heading NAME=TEX, or NULL if the heading is for another name. */
static const char *tex_after(const char *heading, const char *name)
{
    if (strncmp(heading, name, strlen(name)) != 0) return NULL;
    const char *rest = heading + strlen(name);
    rest += strspn(rest, " ");
    return *rest == '=' ? rest + 1 + strspn(rest + 1, " ") : NULL;
}

/* A column's name may hold = itself, as `c == d` does, so the longest name that fits is meant. */
static bool set_heading(report_table *t, const char *heading, error *err)
{
    column *meant = NULL;
    for (column *c = t->columns; c < t->columns + t->column_count; c++)
        if (tex_after(heading, c->name) && (!meant || strlen(c->name) > strlen(meant->name)))
            meant = c;
    if (!meant)
        return FAIL(err, "--heading: '%.60s' names no column of the part %s, which has: %s",
                    heading, t->name, columns_from(t, 0).text);
    if (meant->tex_heading) return FAIL(err, "--heading: %s is named twice", meant->name);
    meant->tex_heading = tex_after(heading, meant->name);
    return true;
}

static bool edit_table(report_table *t, const table_edits *edits, error *err)
{
    /* A table that the user has taken trouble over is not left off the screen. */
    if ((edits->caption || edits->keep) && t->role != TABLE_BULK) t->role = TABLE_ANSWER;
    if (edits->caption) t->caption = edits->caption;
    t->tex_caption = edits->tex_caption;
    if (edits->keep && !keep_columns(t, edits->keep, err)) return false;
    for (size_t i = 0; i < edits->headings.count; i++)
        if (!set_heading(t, edits->headings.items[i], err)) return false;
    return true;
}

bool report_edit(report *r, const char *part, const table_edits *edits, error *err)
{
    for (report_table *t = r->tables; t < r->tables + r->table_count; t++)
        if (!part || strcmp(t->name, part) == 0) return edit_table(t, edits, err);
    return true;
}

/* What follows the first = that is no part of a comparison in the column's name; or NULL. */
static const char *after_name(const char *heading)
{
    const char *equals = heading;
    while ((equals = strchr(equals, '=')) &&
           (equals[1] == '=' || (equals > heading && strchr("<>!=", equals[-1]))))
        equals++;
    return equals ? equals + 1 : NULL;
}

bool table_edits_check(const table_edits *edits, error *err)
{
    if (edits->tex_caption && !latex_check(edits->tex_caption, err))
        return FAIL_IN(err, "--tex-caption");
    for (size_t i = 0; i < edits->headings.count; i++) {
        const char *tex = after_name(edits->headings.items[i]);
        if (!tex) return FAIL(err, "--heading: expected COLUMN=TEX, as in 'mean=$\\bar d$'");
        if (!latex_check(tex, err)) return FAIL_IN(err, "--heading");
    }
    return true;
}
