#include "plots/script.h"

#include "common/render.h"

static const double width_inches = 6.3, png_dots_per_inch = 240, svg_dots_per_inch = 110;

/* The colours are Okabe and Ito's, which colour-blind readers can tell apart. Families differ in
 * the shape of their points too, for print in grey. */
static const char style[] =
    "set encoding utf8\n"
    "set datafile separator tab\n"
    "HIGH = '#d55e00'; LOW = '#0072b2'; THIRD = '#009e73'\n"
    "FOURTH = '#cc79a7'; GREY = '#666666'\n"
    "colour(i) = word(LOW.' '.HIGH.' '.THIRD.' '.FOURTH.' #e69f00 #56b4e9 "
    "#000000', (i - 1) % 7 + 1)\n"
    "only(test, value) = test ? value : NaN\n"
    "power_below(x) = 10.0**floor(log10(x))\n"
    "round_step(span) = (u = power_below(span/4.0 + 1), m = span/4.0/u, "
    "u*(m > 5 ? 10 : m > 2.5 ? 5 : m > 2 ? 2.5 : m > 1 ? 2 : 1))\n"
    "set dashtype 2 (14,9); set dashtype 3 (24,8,4,8); set dashtype 4 (4,7)\n"
    "set border 3 linewidth 0.8\n"
    "set tics nomirror out scale 0.6\n"
    "set grid ytics linetype 1 linecolor '#e4e4e4' linewidth 0.6\n"
    "set key above Left reverse samplen 1.5 width 1\n";

const char *picture_extension(picture_kind kind)
{
    static const char *const extensions[PICTURE_KINDS] = {"pdf", "png", "svg", "gp"};
    return extensions[kind];
}

void script_begin(FILE *script, picture_kind kind, double height)
{
    /* Each terminal has its own idea of a point, so these scales make the three look alike. */
    if (kind == PICTURE_PNG)
        fprintf(script,
                "set terminal pngcairo size %.0f,%.0f font 'Sans,9' fontscale 2.5 linewidth 2.5 "
                "pointscale 2.5\nDOT = 0.3\n",
                width_inches * png_dots_per_inch, height * png_dots_per_inch);
    else if (kind == PICTURE_SVG)
        fprintf(script,
                "set terminal svg size %.0f,%.0f font 'sans-serif,12' background 'white'\n"
                "set xlabel offset 0,0.8; set ylabel offset 1,0; set xtics offset 0,0.3\n"
                "DOT = 0.3\n",
                width_inches * svg_dots_per_inch, height * svg_dots_per_inch);
    else
        fprintf(script,
                "set terminal pdfcairo size %gin,%gin font 'Sans,9' fontscale 0.75 linewidth 0.8\n"
                "DOT = 0.22\n",
                width_inches, height);
    fputs(style, script);
}

/* Within single quotes nothing is special but the quote and the end of the line. */
void script_string(FILE *script, const char *variable, const char *text)
{
    fprintf(script, "%s = '", variable);
    for (; *text; text++) {
        if (*text == '\'') fputc('\'', script);
        fputc((uint8_t)*text < ' ' ? ' ' : *text, script);
    }
    fputs("'\n", script);
}

void script_number(FILE *script, const char *variable, double value)
{
    fprintf(script, isfinite(value) ? "%s = %.17e\n" : "%s = NaN\n", variable, value);
}

/* The quotes keep a line from being taken for a comment or for the end of the data. */
static void print_data_text(FILE *script, const char *text)
{
    fputc('"', script);
    for (; *text; text++)
        fputc((uint8_t)*text < ' ' || *text == '"' ? ' ' : *text, script);
    fputc('"', script);
}

static void print_table(FILE *script, const report_table *t)
{
    fprintf(script, "$%s << END\n", t->name);
    for (size_t i = 0; i < t->column_count; i++) {
        print_data_text(script, t->columns[i].name);
        fputc(i + 1 < t->column_count ? '\t' : '\n', script);
    }
    const cell *value = t->cells;
    for (size_t row = 0; row < report_rows(t); row++) {
        for (size_t i = 0; i < t->column_count; i++, value++) {
            if (value->text)
                print_data_text(script, value->text);
            else
                fprintf(script, "%.12g", cell_is_missing(*value) ? NAN : value->number);
            fputc(i + 1 < t->column_count ? '\t' : '\n', script);
        }
    }
    fputs("END\n", script);
}

void script_data(FILE *script, const report *data)
{
    for (size_t i = 0; i < data->table_count; i++)
        print_table(script, &data->tables[i]);
}
