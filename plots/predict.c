/* How well a mod m predicts the family, for each m. */
#include "plots/figure.h"

static void draw(FILE *script, const report *data, uint32_t rows)
{
    (void)data;
    (void)rows;
    fputs(
        "set xlabel 'modulus m'; set ylabel 'accuracy'\n"
        "set autoscale xfix; set format y '%.2f'\n"
        "set key above vertical maxrows 3\n"
        "band(sign) = column('shuffled') + sign*2*column('shuffled_sd')\n"
        "plot $scan using 'modulus':(band(-1)):(band(1)) with filledcurves fillstyle solid "
        "noborder lc '#d0d0d0' title 'shuffled labels, ±2 s.d.', \\\n"
        "  $scan using 'modulus':'accuracy' pt 7 ps 1.2*DOT lc rgb HIGH title 'on its own layers', "
        "\\\n"
        "  $moduli using 'modulus':'accuracy' pt 6 ps 4*DOT lc 'black' "
        "title 'the chosen modulus', \\\n"
        "  $scan using 'modulus':'held_out' pt 5 ps 1.2*DOT lc rgb LOW title 'on held-out layers', "
        "\\\n"
        "  $scan using 'modulus':'base_rate' with lines dashtype 2 lc 'black' title 'base rate'\n",
        script);
}

extern const command command_predict;

const figure figure_predict = {
    .name = "predict",
    .summary = "the family from a mod m, beside shuffled labels",
    .height = 3.6,
    .analysis = &command_predict,
    .draw = draw,
};
