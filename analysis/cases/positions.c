/* Lists the positions: the listing whose expressions are the rows. */
#include "analysis/cases/listing.h"

#include <string.h>

typedef struct {
    case_scope scope;
    const char *column;
} positions_options;

/* A listing, with the text that it points to. Do not move it. */
typedef struct {
    listing what;
    row_name names[MAX_ROWS];
    short_text caption;
} row_listing;

static bool is_row_named(const char *name, uint32_t row, uint32_t rows)
{
    return strcmp(name, row_name_of(row, rows).text) == 0 ||
           strcmp(name, row_name_of(row, MAX_ROWS).text) == 0;
}

static bool choose_rows(row_listing *l, const request *r, uint32_t rows, error *err)
{
    const positions_options *o = r->options;
    const bool takes_one = output_listing_format(&r->output) == LISTING_BFILE;
    l->caption = text_format("P-positions of %u rows, in lexicographic order", rows);
    l->what = (listing){&o->scope, .part = "positions", .caption = l->caption.text};
    for (uint32_t row = 0; row < rows; row++) {
        const bool is_the_one = o->column ? is_row_named(o->column, row, rows) : row == rows - 1;
        l->names[row] = row_name_of(row, rows);
        if (takes_one && !is_the_one) continue;
        l->what.texts[l->what.count] = l->what.headings[l->what.count] = l->names[row].text;
        l->what.count++;
    }
    return l->what.count > 0 || FAIL(err, "--column: there is no row '%.40s'", o->column);
}

static bool stream(const request *r, source *data, output *out, error *err)
{
    row_listing l;
    return choose_rows(&l, r, data->rows, err) && listing_stream(&l.what, r, data, out, err);
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    row_listing l;
    return choose_rows(&l, r, data->rows, err) && listing_report(&l.what, r, data, out, err);
}

static bool prepare(request *r, error *err)
{
    const positions_options *o = r->options;
    if (o->column && output_listing_format(&r->output) != LISTING_BFILE)
        return FAIL(err, "--column goes with --format bfile");
    return listing_prepare(r, err);
}

static const option options[] = {
    SOURCE_OPTIONS,
    SELECTION_OPTIONS(positions_options),
    OPTION_LISTING_FORMAT("|npy"),
    {"column", "ROW", "the row whose lengths a b-file lists, such as b (default: the last)",
     FIELD(positions_options, column)},
    OPTION_OUTPUT_FILE,
    {0},
};

const command command_positions = {
    .name = "positions",
    .operands = "SOURCE",
    .summary = "list the P-positions",
    .description =
        "Prints the P-positions in lexicographic order, as CSV. --format can instead give a NumPy "
        "array, a b-file of one row's lengths, or up to 100,000 positions as text, JSON or LaTeX.",
    .example = "chomp positions -n 50 --where 'c == 6 && d == 3'",
    .options = options,
    .options_size = sizeof(positions_options),
    .needs = NEEDS_POSITIONS,
    .takes_file_as_it_is = true,
    .prepare = prepare,
    .stream = stream,
    .analyse = analyse,
};
