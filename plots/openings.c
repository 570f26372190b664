/* The winning opening of each board, with the boards that have several marked. */
#include "plots/figure.h"

static bool check_width(double columns, error *err)
{
    enum { MOST_COLUMNS = 200 };
    return (columns >= 2 && columns <= MOST_COLUMNS) ||
           FAIL(err, "the figure of openings needs n from 2 to %d", MOST_COLUMNS);
}

/* A source is refused before it is solved, and saved openings once they are read. */
static bool every_board(request *r, const source *data, error *err)
{
    return (!data || check_width(data->n, err)) && request_preset(r, "all", NULL, err);
}

static double longer_side(const report *data)
{
    const report_table *totals = report_find(data, "totals");
    return fmax(report_number(totals, 0, "rows"), report_number(totals, 0, "columns"));
}

static bool check(const report *data, error *err)
{
    return check_width(longer_side(data), err);
}

/* Writes each board's openings in its cell, one under another. Both tables go board by board. */
static void set_labels(FILE *script, const report *data, double points)
{
    const report_table *boards = report_find(data, "boards");
    const report_table *openings = report_find(data, "openings");
    size_t next = 0;
    for (size_t board = 0; board < report_rows(boards); board++) {
        const size_t count = (size_t)report_number(boards, board, "openings");
        for (size_t i = 0; i < count; i++, next++) {
            const double shift = 0.84 * (((double)i + 0.5) / (double)count - 0.5);
            fprintf(script, "set label '%.0f,%.0f' at %.0f,%.2f center front font ',%g'\n",
                    report_number(openings, next, "row"), report_number(openings, next, "column"),
                    report_number(boards, board, "columns"),
                    report_number(boards, board, "rows") + shift, points);
        }
    }
}

static void draw(FILE *script, const report *data, uint32_t rows)
{
    (void)rows;
    script_number(script, "rows", report_number(report_find(data, "totals"), 0, "rows"));
    script_number(script, "columns", report_number(report_find(data, "totals"), 0, "columns"));
    const double side = longer_side(data);
    if (side <= 20) set_labels(script, data, side <= 16 ? 6.5 : 5.5);
    fputs("set xrange [0.5:columns + 0.5]; set yrange [rows + 0.5:0.5]\n"
          "set xlabel 'columns'; set ylabel 'rows'; unset grid; set ytics 0, rows > 20 ? 2 : 1\n"
          "set xtics 0, columns > 20 ? round_step(columns/2) : 1\n"
          "set style fill solid noborder\n"
          "count(k) = only(k == 1 ? column('openings') == 1 : column('openings') > 1, "
          "column('rows'))\n"
          "plot $boards using 'columns':(count(1)):(0.46):(0.44) with boxxyerror lc '#e3eef5' "
          "title 'one opening', \\\n"
          "  $boards using 'columns':(count(2)):(0.46):(0.44) with boxxyerror lc '#f3b98c' title "
          "'several'\n",
          script);
}

extern const command command_openings;

const figure figure_openings = {
    .name = "openings",
    .summary = "the winning opening (row,column) of every board up to K x N",
    .height = 5.2,
    .analysis = &command_openings,
    .undrawn = "all",
    .adapt = every_board,
    .check = check,
    .draw = draw,
};
