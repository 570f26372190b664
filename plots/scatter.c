/* Any expression against another. */
#include "plots/figure.h"

static void draw(FILE *script, const report *data, uint32_t rows)
{
    (void)rows;
    const report_table *axes = report_find(data, "axes");
    const char *where = report_cell(axes, 0, "where").text;
    const uint64_t shown = report_rows(data->tables),
                   cases = (uint64_t)report_number(axes, 0, "cases");
    const short_text sample = text_format("%s of %s cases, at random", text_of_count(shown).text,
                                          text_of_count(cases).text);
    script_string(script, "across", report_cell(axes, 0, "x").text);
    script_string(script, "up", report_cell(axes, 0, "y").text);
    script_string(script, "condition", where ? where : "");
    script_string(script, "sampled", shown < cases ? sample.text : "");
    script_number(script, "size", shown < 500 ? 1.6 : shown < 5000 ? 1 : 0.6);
    fputs("set xlabel across noenhanced; set ylabel up noenhanced\n"
          "set title (condition eq '' ? '' : 'where '.condition.(sampled eq '' ? '' : '; "
          "')).sampled noenhanced\n"
          "plot $points using 'x':'y' pt 7 ps size*DOT lc rgb LOW notitle\n",
          script);
}

const figure figure_scatter = {"scatter", "any expression (--of) against another (--against)", 3.8,
                               analyse_scatter, draw};
