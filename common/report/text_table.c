#include "common/report/text_table.h"

#include "common/report/render.h"
#include "common/text/wrap.h"

#include <string.h>

enum { GUTTER = 2, NARROWEST_PROSE = 24 };

/* Row 0 is the header. */
static const char *text_at(const report_table *t, size_t row, size_t i, short_text *storage)
{
    if (row == 0) return t->columns[i].name;
    const cell value = t->cells[(row - 1) * t->column_count + i];
    if (value.text) return value.text;
    *storage = number_for_people(&t->columns[i], value);
    return *storage->text ? storage->text : "-";
}

static void add_column(text_table *shown, size_t index)
{
    size_t width = 0;
    short_text storage;
    for (size_t row = 0; row <= shown->rows; row++) {
        const size_t length = text_length(text_at(shown->table, row, index, &storage));
        width = MAX(width, length);
    }
    if (shown->column_count < MOST_TEXT_COLUMNS)
        shown->columns[shown->column_count++] = (struct text_column){index, width};
}

static size_t width_of(const text_table *shown)
{
    size_t total = 0;
    for (size_t i = 0; i < shown->column_count; i++)
        total += GUTTER + shown->columns[i].width;
    return total;
}

void text_table_in_full(text_table *shown, const report_table *t)
{
    *shown = (text_table){t, report_rows(t)};
    for (size_t i = 0; i < t->column_count; i++)
        add_column(shown, i);
}

static bool is_empty(const report_table *t, size_t index)
{
    for (size_t i = index; i < t->cell_count; i += t->column_count)
        if (!cell_is_missing(t->cells[i]) && t->cells[i].number != 0) return false;
    return true;
}

/* Takes one character from the widest column of prose. False if none can spare it. */
static bool narrow_prose(text_table *shown)
{
    struct text_column *widest = NULL;
    for (struct text_column *c = shown->columns; c < shown->columns + shown->column_count; c++)
        if (shown->table->columns[c->index].type == COLUMN_PROSE &&
            c->width > (widest ? widest->width : NARROWEST_PROSE))
            widest = c;
    if (widest) widest->width--;
    return widest != NULL;
}

/* Leaves out the last column that is shown only if there is room. False if there is none. */
static bool drop_column(text_table *shown)
{
    for (size_t i = shown->column_count; i-- > 0;) {
        struct text_column *c = &shown->columns[i];
        if (shown->table->columns[c->index].role != SHOWN_IF_ROOM) continue;
        memmove(c, c + 1, (--shown->column_count - i) * sizeof *c);
        return true;
    }
    return false;
}

void text_table_for_screen(text_table *shown, const report_table *t)
{
    *shown = (text_table){t, report_rows(t)};
    for (size_t i = 0; i < t->column_count; i++) {
        const column_role role = t->columns[i].role;
        if (role != SHOWN_IN_DETAIL && !(role == SHOWN_UNLESS_EMPTY && is_empty(t, i)))
            add_column(shown, i);
    }
    /* A single row that is too wide is printed as a list, which has room for every column. */
    while (width_of(shown) > SCREEN_WIDTH)
        if (!narrow_prose(shown) && (shown->rows == 1 || !drop_column(shown))) break;
}

static size_t print_as_list(const text_table *shown, FILE *out)
{
    const report_table *t = shown->table;
    const struct text_column *end = shown->columns + shown->column_count;
    size_t width = 0;
    for (const struct text_column *c = shown->columns; c < end; c++)
        width = MAX(width, strlen(t->columns[c->index].name));
    short_text storage;
    for (const struct text_column *c = shown->columns; out && c < end; c++)
        fprintf(out, "  %-*s  %s\n", (int)width, t->columns[c->index].name,
                text_at(t, 1, c->index, &storage));
    return shown->column_count;
}

/* Prints what fits of each cell's `rest`, and moves past it. Returns whether any text is left. */
static bool print_line(const text_table *shown, const char **rest, FILE *out)
{
    bool continues = false;
    int owed = 0; /* spaces wait for some text to follow them, so that no line ends in one */
    for (size_t i = 0; i < shown->column_count; i++) {
        const struct text_column *c = &shown->columns[i];
        const bool fits = text_length(rest[i]) <= c->width;
        const size_t bytes = fits ? strlen(rest[i]) : wrap_first_line(rest[i], c->width);
        const char *after = rest[i] + bytes;
        const int padding = (int)c->width - (int)(text_length(rest[i]) - text_length(after));
        const bool to_the_left = column_is_text(&shown->table->columns[c->index]);
        owed += GUTTER + (to_the_left ? 0 : padding);
        if (out && bytes > 0) fprintf(out, "%*s%.*s", owed, "", (int)bytes, rest[i]);
        owed = (bytes > 0 ? 0 : owed) + (to_the_left ? MAX(padding, 0) : 0);
        rest[i] = after + strspn(after, " ");
        continues = continues || *rest[i];
    }
    if (out) fputc('\n', out);
    return continues;
}

static size_t print_row(const text_table *shown, size_t row, FILE *out)
{
    short_text storage[MOST_TEXT_COLUMNS];
    const char *rest[MOST_TEXT_COLUMNS];
    for (size_t i = 0; i < shown->column_count; i++)
        rest[i] = text_at(shown->table, row, shown->columns[i].index, &storage[i]);
    size_t lines = 1;
    while (print_line(shown, rest, out))
        lines++;
    return lines;
}

size_t text_table_print(const text_table *shown, FILE *out)
{
    const size_t all = report_rows(shown->table);
    size_t lines = print_wrapped(out, shown->table->caption, 0, PROSE_WIDTH);
    if (all == 1 && width_of(shown) > SCREEN_WIDTH) return lines + print_as_list(shown, out);
    for (size_t row = 0; row <= shown->rows; row++)
        lines += print_row(shown, row, out);
    if (shown->rows == all) return lines;
    if (out)
        fprintf(out, "  ... and %s more rows, in --part %s\n",
                text_of_count(all - shown->rows).text, shown->table->name);
    return lines + 1;
}
