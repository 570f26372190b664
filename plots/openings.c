/* The winning opening of each board, with the boards that have several marked. */
#include "plots/figure.h"

static bool every_board(request *r, const source *data, error *err)
{
    enum { MOST_COLUMNS = 200 };
    if (data->n < 2 || data->n > MOST_COLUMNS)
        return FAIL(err, "the figure of openings needs n from 2 to %d", MOST_COLUMNS);
    return request_preset(r, "all", NULL, err);
}

static void draw(FILE *script, const report *data, uint32_t rows)
{
    (void)rows;
    script_number(script, "rows", report_number(report_find(data, "totals"), 0, "rows"));
    script_number(script, "columns", report_number(report_find(data, "totals"), 0, "columns"));
    fputs("set xrange [0.5:columns + 0.5]; set yrange [rows + 0.5:0.5]\n"
          "set xlabel 'columns'; set ylabel 'rows'; unset grid; set ytics 0, rows > 20 ? 2 : 1\n"
          "set xtics 0, columns > 20 ? round_step(columns/2) : 1\n"
          "set style fill solid noborder\n"
          "count(k) = only(k == 1 ? column('openings') == 1 : column('openings') > 1, "
          "column('rows'))\n"
          "plot $boards using 'columns':(count(1)):(0.46):(0.44) with boxxyerror lc '#e3eef5' "
          "title 'one opening', \\\n"
          "  $boards using 'columns':(count(2)):(0.46):(0.44) with boxxyerror lc '#f3b98c' title "
          "'several', \\\n"
          "  for [shown=1:(columns <= 16 && rows <= 16)] $boards using 'columns':'rows':"
          "(sprintf('%.0f,%.0f%s', column('row'), column('column'), column('openings') > 1 ? '+' : "
          "'')) "
          "with labels font ',6.5' notitle\n",
          script);
}

extern const command command_openings;

const figure figure_openings = {
    .name = "openings",
    .summary = "the winning opening (row,column) of every board up to K x N",
    .height = 4.4,
    .analysis = &command_openings,
    .undrawn = "all",
    .adapt = every_board,
    .draw = draw,
};
