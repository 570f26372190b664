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
    return listing_stream(&((const list_options *)r->options)->what, r, data, out, err);
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    return listing_report(&((const list_options *)r->options)->what, r, data, out, err);
}

/* --sort may give the heading of a column, in place of its expression. */
static void choose_columns(list_options *o)
{
    listing *what = &o->what;
    const char *sort = what->sort;
    what->scope = &o->scope;
    what->part = "list";
    what->count = o->columns.count;
    for (size_t c = 0; c < what->count; c++) {
        what->texts[c] = o->columns.texts[c];
        what->headings[c] = o->columns.names[c];
        if (sort && strcmp(sort, what->headings[c]) == 0) what->sort = what->texts[c];
    }
}

static bool prepare(request *r, error *err)
{
    list_options *o = r->options;
    const char *text = request_take_operand(r);
    if (!text) return FAIL(err, "list needs expressions, as in: %s", r->command->example);
    if (!named_list_read(&o->columns, text, MOST_LISTED, err)) return false;
    choose_columns(o);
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
    OPTION_OUTPUT_FILE,
    {0},
};

const command command_list = {
    .name = "list",
    .operands = "'EXPR, ...' SOURCE",
    .summary = "print any quantities, case by case",
    .description =
        "Prints the values for each case in order: as CSV, with each column headed by its "
        "expression, or by NAME after `EXPR as NAME`; as an OEIS b-file of one whole number, "
        "indexed from 1; as a NumPy array, of "
        "integers for rows and otherwise of doubles; or up to "
        "100,000 cases as a report. Whole numbers are given in full.",
    .example = "chomp list 'a, count, median(d), max(a - b where c == d)' --over layers -n 20",
    .options = options,
    .options_size = sizeof(list_options),
    .needs = NEEDS_LAYERS,
    .prepare = prepare,
    .stream = stream,
    .analyse = analyse,
};
