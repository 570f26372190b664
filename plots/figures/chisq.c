/* The chi-squared statistic for each modulus, beside as many contiguous bins. */
#include "plots/figures/figure.h"

static void draw(chart *c, const report *data, uint32_t rows)
{
    (void)rows;
    const report_table *scan = report_find(data, "scan");
    pane *p = chart_add_panel(c, "modulus m", "χ²");
    pane_plot(p, (trace_style){MARK_LINE, INK_BLUE, "as many contiguous bins", .dash = 1},
              (trace_columns){scan, "modulus", "contiguous"});
    pane_plot(p, (trace_style){MARK_DOTS, INK_ORANGE, "residues mod m", .size = 1.3},
              (trace_columns){scan, "modulus", "chi_squared"});
    pane_plot(p, (trace_style){MARK_RINGS, INK_GUIDE, "the chosen moduli", .size = 4},
              (trace_columns){report_find(data, "moduli"), "modulus", "chi_squared"});
}

extern const command command_chisq;

const figure figure_chisq = {
    .name = "chisq",
    .summary = "the statistic of `chisq` for each modulus, beside its control",
    .height = 3.2,
    .analysis = &command_chisq,
    .draw = draw,
};
