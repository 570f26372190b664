/* The chi-squared statistic for each modulus, beside as many contiguous bins. */
#include "plots/figure.h"

static void draw(FILE *script, const report *data, uint32_t rows)
{
    (void)data;
    (void)rows;
    fputs("set xlabel 'modulus m'; set ylabel 'χ²'\n"
          "set autoscale xfix; set format y '%.0f'; set offsets 0, 0, graph 0.05, 0\n"
          "set key inside bottom right vertical\n"
          "plot $scan using 'modulus':'contiguous' with lines lw 1.5 dashtype 2 lc rgb LOW "
          "title 'as many contiguous bins', \\\n"
          "  $scan using 'modulus':'chi_squared' pt 7 ps 1.2*DOT lc rgb HIGH title 'residues mod "
          "m', \\\n"
          "  $moduli using 'modulus':'chi_squared' pt 6 ps 4*DOT lc 'black' "
          "title 'the chosen moduli'\n",
          script);
}

extern const command command_chisq;

const figure figure_chisq = {
    .name = "chisq",
    .summary = "chi-squared for each modulus, beside contiguous bins",
    .height = 3.2,
    .analysis = &command_chisq,
    .draw = draw,
};
