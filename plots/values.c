/* The Grundy values of one layer, as a map. */
#include "plots/figure.h"

enum { LONGEST_SIDE = 600 };

static bool analyse(const request *r, source *data, report *out, error *err)
{
    (void)r;
    const uint32_t a = data->n;
    if (a > LONGEST_SIDE)
        return FAIL(err, "a map has at most %d squares a side; give a smaller -n", LONGEST_SIDE);
    grundy_values kept;
    const bool ok = source_grundy(data, (range){a, a}, &kept, err);
    report_table *t = report_add_table(
        out, "map", "The Grundy values with a = %u, and the rows below c as long as c", a);
    COLUMNS(t, INTEGER("b"), INTEGER("c"), INTEGER("grundy"));
    for (uint32_t c = 0; ok && c <= a; c++) {
        for (uint32_t b = 0; b <= a; b++) {
            const uint32_t *lengths[MAX_ROWS] = {&a, &b};
            for (uint32_t row = 2; row < data->rows; row++)
                lengths[row] = &c;
            double value = NAN;
            if (c <= b) grundy_values_look_up(&kept, lengths, 1, &value);
            CELLS(t, NUM(b), NUM(c), NUM(value));
        }
    }
    grundy_values_clear(&kept);
    return ok;
}

static const option options[] = {{0}};

static const command analysis = {
    .options = options, .needs = NEEDS_LAYERS, .rows = {3, MAX_ROWS}, .analyse = analyse};

static void draw(FILE *script, const report *data, uint32_t rows)
{
    const double a = report_number(data->tables, report_rows(data->tables) - 1, "b");
    fprintf(
        script,
        "set title 'a = %.0f, with %u rows%s'; set xrange [-0.5:%.0f.5]; set yrange [-0.5:%.0f.5]\n"
        "set xlabel 'b'; set ylabel 'c'; set cblabel 'Grundy value'; set size ratio -1; unset "
        "grid\n"
        "set palette defined (0 '#440154', 1 '#3b528b', 2 '#21918c', 3 '#5ec962', 4 '#fde725')\n"
        "plot $map using 'b':'c':'grundy' with image notitle\n",
        a, rows, rows > 3 ? ", the lower ones as long as c" : "", a, a);
}

const figure figure_values = {
    .name = "values",
    .summary = "the Grundy values of the last layer, as a map over (b, c)",
    .height = 4.4,
    .analysis = &analysis,
    .draw = draw,
};
