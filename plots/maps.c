/* Panels of positions coloured by d: two layers, or three slices of the cone. */
#include "plots/figure.h"

/* The palette runs from dark to light as viridis does, so it survives grey print. */
static void draw_panels(FILE *script, const report *data)
{
    const report_table *grid = report_find(data, "grid"), *panels = report_find(data, "panels");
    const char *fixed = panels->columns[1].name;
    const size_t count = report_rows(panels);
    double largest = 1;
    for (size_t i = 0; i < grid->cell_count; i++)
        if (i % grid->column_count >= 2) largest = fmax(largest, grid->cells[i].number);
    script_string(script, "across", grid->columns[0].name);
    script_string(script, "up", grid->columns[1].name);
    fprintf(
        script,
        "set palette defined (0 '#440154', 1 '#3b528b', 2 '#21918c', 3 '#5ec962', 4 '#e8d520')\n"
        "set cbrange [0:%.0f]; set cblabel 'd'\n"
        "side = %.0f; set xrange [0:side]; set yrange [0:side]\n"
        "step = round_step(side); set xtics step; set ytics "
        "step\n"
        "set colorbox user origin 0.885,0.2 size 0.02,0.68\n"
        "unset key; unset grid; set xlabel across; set ylabel up\n"
        "set multiplot layout 1,%zu margins 0.1,0.86,0.2,0.88 spacing 0.05,0\n",
        largest, report_number(panels, 0, "side"), count);
    for (size_t i = 0; i < count; i++)
        fprintf(script,
                "set title word(families, %zu).' %s = %.0f' offset 0,-0.5\n"
                "plot $grid using across:up:'d_%zu' with image\n"
                "unset ylabel; set format y ''; unset colorbox\n",
                i + 1, fixed, report_number(panels, i, fixed), i + 1);
    fputs("unset multiplot\n", script);
}

static void draw_layers(FILE *script, const report *data, uint32_t rows)
{
    (void)rows;
    script_string(script, "families", "HIGH, LOW,");
    draw_panels(script, data);
}

static void draw_slices(FILE *script, const report *data, uint32_t rows)
{
    (void)rows;
    script_string(script, "families", "");
    draw_panels(script, data);
}

const figure figure_layers = {"layers", "one HIGH and one LOW layer, as maps of d over (b, c)", 3.2,
                              analyse_layer_maps, draw_layers};
const figure figure_slices = {"slices", "three slices of the cone, as maps of d over (a, b)", 2.5,
                              analyse_slice_maps, draw_slices};
