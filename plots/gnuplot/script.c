#include "plots/gnuplot/script.h"

#include "common/system/memory.h"
#include "plots/gnuplot/script_traces.h"

static const double png_pixels_per_inch = 240, svg_pixels_per_inch = 110;

/* The palette is viridis, whose lightness rises evenly, so it survives grey print. It stops short
 * of the palest yellow, which would fade into the page. */
static const char style[] =
    "set encoding utf8\n"
    "set datafile separator tab\n"
    "set dashtype 2 (14,9); set dashtype 3 (24,8,4,8); set dashtype 4 (4,7)\n"
    "set dashtype 5 (24,7,4,7,4,7)\n"
    "set border 3 front linewidth 0.8\n"
    "set tics nomirror out scale 0.6\n"
    "set style fill solid noborder\n"
    "set palette defined (0 '#440154', 1 '#472d7b', 2 '#3b528b', 3 '#2c728e', 4 '#21918c', "
    "5 '#28ae80', 6 '#5ec962', 7 '#addc30', 7.6 '#dfe318')\n";

const char *picture_extension(picture_kind kind)
{
    static const char *const extensions[PICTURE_KINDS] = {"pdf", "png", "svg", "gp", "tex"};
    return extensions[kind];
}

/* Each terminal has its own idea of a point, so these scales make them all look alike. With
 * `noenhanced`, no character of a label is markup. */
static void write_terminal(FILE *script, const chart *c, picture_kind kind)
{
    const double usual = kind == PICTURE_PNG ? png_pixels_per_inch : svg_pixels_per_inch;
    const double pixels = c->pixels_per_inch > 0 ? c->pixels_per_inch : usual;
    const double across = c->width * pixels, up = c->height * pixels, scale = pixels / 96;
    if (kind == PICTURE_PNG)
        fprintf(script,
                "set terminal pngcairo size %.0f,%.0f noenhanced font 'Sans,9' fontscale %g "
                "linewidth %g pointscale %g\nDOT = 0.3; POINT = 1\n",
                across, up, scale, scale, scale);
    else if (kind == PICTURE_SVG) /* which would leave `fontscale` out of its layout */
        fprintf(script,
                "set terminal svg size %.0f,%.0f noenhanced font 'sans-serif,%.1f' linewidth %g "
                "dashlength 0.5 background 'white'\nDOT = %g; POINT = %g\n",
                across, up, 11.25 * scale, 0.85 * scale, 0.26 * scale, 1.25 * scale);
    else if (kind == PICTURE_LATEX)
        fprintf(script,
                "set terminal cairolatex pdf size %gin,%gin blacktext font ',9' fontscale 0.72 "
                "linewidth 2.4\nset output '" LATEX_STEM ".tex'\nDOT = 0.22; POINT = 1\n",
                c->width, c->height);
    else
        fprintf(script,
                "set terminal pdfcairo size %gin,%gin noenhanced font 'Sans,9' fontscale 0.75 "
                "linewidth 1.2\nDOT = 0.22; POINT = 1\n",
                c->width, c->height);
    fputs(kind == PICTURE_SVG
              ? "set xtics offset 0,0.5; set xlabel offset 0,1.1\n"
              : "set xtics offset 0,0.3; set xlabel offset 0,0.4; set cblabel offset 1,0\n",
          script);
}

static void write_headings(script_writer *to, const chart *c, const layout *page)
{
    if (c->title) {
        fputs("set label ", to->file);
        script_label(to, c->title, c->typed_title, layout_heading_length(c));
        fprintf(to->file, " at screen 0.5,%.4f center\n", page->title_y / c->height);
    }
    if (c->remark) {
        fputs("set label ", to->file);
        script_phrase(to, c->remark, layout_heading_length(c));
        fprintf(to->file, " at screen 0.5,%.4f center textcolor rgb '#555555'\n",
                page->remark_y / c->height);
    }
}

/* `name` is "x", "y" or "cb". */
static void write_axis(script_writer *to, const char *name, const axis *a, double label_length)
{
    FILE *script = to->file;
    fprintf(script, "unset logscale %s; set %srange [%.16g:%.16g]\n", name, name,
            a->is_reversed ? a->high.value : a->low.value,
            a->is_reversed ? a->low.value : a->high.value);
    if (a->is_log) fprintf(script, "set logscale %s\n", name);
    fprintf(script, "set %stics (", name);
    for (const tick *t = a->ticks.items; t < a->ticks.items + a->ticks.count; t++) {
        if (t > a->ticks.items) fputs(", ", script);
        script_phrase(to, a->hides_ticks ? "" : t->label, PAGE_WIDTH);
        fprintf(script, " %.15g", t->at);
    }
    fprintf(script, ")\nset %slabel ", name);
    if (a->hides_label)
        fputs("''", script);
    else
        script_label(to, a->label, a->typed, label_length);
    fputc('\n', script);
}

static void write_colour_bar(script_writer *to, const chart *c, box bar)
{
    write_axis(to, "cb", &c->colours, c->height);
    if (c->colours.has_classes && c->colours.ticks.count > 1)
        fprintf(to->file, "set palette maxcolors %zu\n", c->colours.ticks.count);
    fprintf(to->file, "set colorbox user origin %.4f,%.4f size %.4f,%.4f\n", bar.left / c->width,
            bar.bottom / c->height, (bar.right - bar.left) / c->width,
            (bar.top - bar.bottom) / c->height);
}

static bool has_cells(const pane *p)
{
    return p->y.is_dense || p->owner->colours.label;
}

/* In characters. gnuplot lets the further lines of a label run towards the axis, and in SVG it
 * leaves too wide a gap. */
static double y_label_shift(const pane *p, picture_kind kind)
{
    const double length = layout_y_label_length(p->owner);
    const double further_lines = fmax(layout_height(p->y.label, length) - LINE_HEIGHT, 0);
    return (kind == PICTURE_SVG ? 0.7 : 0) - further_lines / CHARACTER_WIDTH;
}

static void write_frame(script_writer *to, const pane *p, picture_kind kind)
{
    FILE *script = to->file;
    const chart *c = p->owner;
    fprintf(script,
            "set lmargin at screen %.4f; set rmargin at screen %.4f\n"
            "set bmargin at screen %.4f; set tmargin at screen %.4f\n",
            p->place.left / c->width, p->place.right / c->width, p->place.bottom / c->height,
            p->place.top / c->height);
    write_axis(to, "x", &p->x, layout_x_label_length(c));
    write_axis(to, "y", &p->y, layout_y_label_length(c));
    fprintf(script, "set ylabel offset %g,0\n", y_label_shift(p, kind));
    fputs(has_cells(p) ? "unset grid\n" : "set grid ytics lt 1 lc rgb '#e4e4e4' lw 0.6\n", script);
    fputs("set title ", script);
    script_phrase(to, p->title ? p->title : "", layout_x_label_length(c));
    fputs(" offset 0,-0.9\n", script);
}

/* An entry has one line, so what does not fit there is cut. */
static void write_legend(script_writer *to, const chart *c)
{
    for (const trace *t = chart_next_entry(c, NULL); t; t = chart_next_entry(c, t)) {
        fputs(", \\\n  keyentry ", to->file);
        script_sample(to->file, t);
        fputs(" title ", to->file);
        script_first_line(to, t->style.title, layout_heading_length(c) - 1);
    }
}

/* The data of all traces, and then one plot. That starts with NaN, so that it is never empty. */
static void write_panel(script_writer *to, const pane *p, size_t number, picture_kind kind)
{
    FILE *script = to->file;
    enum { MOST_TRACES = 128 };
    const trace *shown[MOST_TRACES];
    size_t count = 0;
    for (const trace *t = p->traces; t && count < MOST_TRACES; t = t->next) {
        fprintf(script, "$panel%zu_series%zu << END\n", number, count + 1);
        if (script_points(script, p, t) > 0) shown[count++] = t;
        fputs("END\n", script);
    }
    write_frame(to, p, kind);
    fputs("plot NaN notitle", script);
    for (size_t i = 0; i < count; i++) {
        if (script_needs_halo(p, shown[i])) {
            fprintf(script, ", \\\n  $panel%zu_series%zu ", number, i + 1);
            script_halo(script, shown[i]);
            fputs(" notitle", script);
        }
        fprintf(script, ", \\\n  $panel%zu_series%zu ", number, i + 1);
        script_clause(to, p, shown[i]);
        fputs(" notitle", script);
    }
    if (number == 1) write_legend(to, p->owner);
    fputc('\n', script);
}

bool script_write(FILE *script, const chart *c, const layout *page, picture_kind kind, error *err)
{
    script_writer to = {script, kind == PICTURE_LATEX};
    write_terminal(script, c, kind);
    fputs(style, script);
    write_headings(&to, c, page);
    fprintf(script,
            "set key at screen %.4f,%.4f left top vertical maxrows %zu Left reverse samplen 2\n",
            page->legend_x / c->width, page->legend_y / c->height, MAX(page->legend_rows, 1));
    if (c->colours.label) write_colour_bar(&to, c, page->colour_bar);
    if (c->count > 1) fputs("set multiplot\n", script);
    for (size_t i = 0; i < c->count; i++) {
        write_panel(&to, &c->panels[i], i + 1, kind);
        if (i == 0 && c->count > 1) fputs("unset label; unset key; unset colorbox\n", script);
    }
    if (c->count > 1) fputs("unset multiplot\n", script);
    return !to.incomplete || FAIL_MEMORY(err);
}
