/* The values of a user's expressions, case by case. */
#include "analysis/cases/leaders.h"
#include "common/text/named_list.h"

#include <string.h>

typedef struct {
    case_scope scope;
    listing what;
    named_list columns;
} list_options;

static bool stream(const request *r, source *data, output *out, error *err)
{
    if (output_listing_format(&r->output) != LISTING_TEXT)
        request_unused(r, &r->output.edits.caption, "on this format, which has no caption");
    if (output_listing_format(&r->output) > LISTING_LATEX)
        request_unused(r, &r->output.digits, "on this format, which is exact");
    return listing_stream(&((const list_options *)r->options)->what, r, data, out, err);
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    return listing_report(&((const list_options *)r->options)->what, r, data, out, err);
}

/* A stream of cases is never a table that could be edited. So the user's edits are tried on a table
 * whose one row numbers the columns, and only the columns that remain are computed. */
static bool choose_columns(list_options *o, const table_edits *edits, error *err)
{
    listing *what = &o->what;
    report trial = {0};
    report_table *t = report_add_table(&trial, what->part, "The columns");
    for (size_t c = 0; c < o->columns.count; c++)
        COLUMNS(t, INTEGER(o->columns.names[c]));
    for (size_t c = 0; c < o->columns.count; c++)
        CELLS(t, NUM(c));
    const bool ok = report_check(&trial, err) && report_edit(&trial, NULL, edits, err);
    for (what->count = 0; ok && what->count < t->column_count; what->count++) {
        const size_t c = (size_t)t->cells[what->count].number;
        what->texts[what->count] = o->columns.texts[c];
        what->headings[what->count] = o->columns.names[c];
    }
    report_clear(&trial);
    return ok;
}

/* --sort may give the heading of a column, in place of its expression. */
static const char *sort_key(const named_list *columns, const char *sort)
{
    for (size_t c = 0; sort && c < columns->count; c++)
        if (strcmp(sort, columns->names[c]) == 0) return columns->texts[c];
    return sort;
}

static bool prepare(request *r, error *err)
{
    list_options *o = r->options;
    const char *text = request_take_operand(r);
    if (!text) return FAIL(err, "list needs expressions, as in: %s", r->command->example);
    if (!named_list_read(&o->columns, text, MOST_LISTED, err)) return false;
    o->what.scope = &o->scope;
    o->what.part = "list";
    o->what.digits = (int)r->output.digits;
    o->what.caption = r->output.edits.caption;
    o->what.sort = sort_key(&o->columns, o->what.sort);
    if (!choose_columns(o, &r->output.edits, err)) return false;
    if (!scope_prepare(r, &o->scope, err) || !listing_prepare(r, err)) return false;
    return output_listing_format(&r->output) != LISTING_BFILE || o->what.count == 1 ||
           FAIL(err, "a b-file has one expression");
}

static const option options[] = {
    SOURCE_OPTIONS,
    SCOPE_OPTIONS(list_options),
    {"sort", "EXPR", "put the cases with the greatest values first; ties keep their order",
     FIELD(list_options, what.sort)},
    {"top", "N", "only the first N cases", FIELD(list_options, what.top), .least = 1,
     .most = MOST_LEADERS},
    OPTION_LISTING_FORMAT("|npy"),
    TABLE_OPTIONS,
    OPTION_OUTPUT_FILE,
    {0},
};

const command command_list = {
    .name = "list",
    .operands = "'EXPR, ...' SOURCE",
    .summary = "print any quantities, case by case",
    .description = "Prints the value of each expression in each case, as CSV. The expression is "
                   "the heading of its values, unless you write `EXPR as NAME`. --format can "
                   "instead give up to 100,000 cases as text, JSON or LaTeX; a b-file of one "
                   "whole-number expression, indexed from 1; or a NumPy array, of integers for row "
                   "lengths and otherwise of doubles. Whole numbers are given in full.",
    .example = "chomp list 'a, count, median(d), max(a - b where c == d)' --over layers -n 20",
    .options = options,
    .options_size = sizeof(list_options),
    .needs = NEEDS_LAYERS,
    .prepare = prepare,
    .stream = stream,
    .analyse = analyse,
};
