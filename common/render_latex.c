/* Tables for booktabs, to \input in a document. One that would overflow a page is a longtable. */
#include "common/render.h"

#include "common/latex_text.h"

#include <string.h>

enum { MOST_ROWS_IN_A_FLOAT = 36, MOST_COLUMNS_IN_ONE_ROW = 7, MOST_COLUMNS_AT_NORMAL_SIZE = 7 };

static void print_cell(const column *c, cell value, FILE *out)
{
    const short_text number = number_for_people(c, value);
    const char *exponent = strchr(number.text, 'e');
    if (value.text || c->type == COLUMN_FLAG)
        latex_escape(value.text ? value.text : number.text, out);
    else if (exponent)
        fprintf(out, "$%.*s\\cdot10^{%s%s}$", (int)(exponent - number.text), number.text,
                exponent[1] == '-' ? "-" : "", exponent + 2 + (exponent[2] == '0'));
    else if (c->type == COLUMN_INTEGER && value.number >= 1e6)
        fputs(text_of_count((uint64_t)value.number).text, out);
    else if (*number.text)
        fprintf(out, "$%s$", number.text);
}

/* Words are stacked, so that a heading is seldom wider than its numbers. */
static void print_heading(const column *c, bool stacked, FILE *out)
{
    if (stacked) fprintf(out, "\\begin{tabular}[b]{@{}%c@{}}", column_is_text(c) ? 'l' : 'r');
    for (const char *word = c->name;; word++) {
        const size_t length = strcspn(word, "_");
        latex_escape_part(word, length, out);
        word += length;
        if (!*word) break;
        fputs(stacked && strcspn(word + 1, "_") > 2 && length > 2 ? "\\\\" : " ", out);
    }
    if (stacked) fputs("\\end{tabular}", out);
}

static void print_alignment(const report_table *t, FILE *out)
{
    fputs("{@{}", out);
    for (const column *c = t->columns; c < t->columns + t->column_count; c++)
        if (c->type == COLUMN_PROSE)
            fprintf(out, "p{%.2f\\linewidth}", c->digits / 100.0);
        else
            fputc(column_is_text(c) ? 'l' : 'r', out);
    fputs("@{}}\n", out);
}

static void print_head(const report_table *t, FILE *out)
{
    fputs("\\toprule\n", out);
    for (size_t i = 0; i < t->column_count; i++) {
        print_heading(&t->columns[i], strchr(t->columns[i].name, '_'), out);
        fputs(i + 1 < t->column_count ? " & " : " \\\\\n\\midrule\n", out);
    }
}

static void print_body(const report_table *t, FILE *out)
{
    const cell *value = t->cells;
    for (size_t row = 0; row < report_rows(t); row++) {
        for (size_t i = 0; i < t->column_count; i++) {
            if (t->columns[i].type == COLUMN_PROSE) fputs("\\raggedright ", out);
            print_cell(&t->columns[i], *value++, out);
            fputs(i + 1 < t->column_count ? " & " : " \\tabularnewline\n", out);
        }
    }
    fputs("\\bottomrule\n", out);
}

static void print_caption(const report_table *t, FILE *out)
{
    fputs("\\caption{", out);
    latex_escape(t->caption, out);
    fputs("}", out);
}

static void print_long(const report_table *t, FILE *out)
{
    fputs("\\begingroup\\scriptsize\\setlength{\\tabcolsep}{3pt}\n\\begin{longtable}", out);
    print_alignment(t, out);
    print_caption(t, out);
    fputs("\\\\\n", out);
    print_head(t, out);
    fputs("\\endfirsthead\n", out);
    print_head(t, out);
    fputs("\\endhead\n", out);
    print_body(t, out);
    fputs("\\end{longtable}\\endgroup\n", out);
}

static void print_as_list(const report_table *t, FILE *out)
{
    fputs("{@{}lr@{}}\n\\toprule\n", out);
    for (size_t i = 0; i < t->column_count; i++) {
        print_heading(&t->columns[i], false, out);
        fputs(" & ", out);
        print_cell(&t->columns[i], t->cells[i], out);
        fputs(" \\\\\n", out);
    }
    fputs("\\bottomrule\n", out);
}

static void print_float(const report_table *t, FILE *out)
{
    fputs("\\begin{table}[htbp]\n\\centering\n", out);
    print_caption(t, out);
    const bool wide = t->column_count > MOST_COLUMNS_AT_NORMAL_SIZE;
    fprintf(out, "\n\\smallskip%s\n\\begin{tabular}",
            wide ? "\\footnotesize\\setlength{\\tabcolsep}{4.5pt}" : "\\small");
    if (report_rows(t) == 1 && t->column_count > MOST_COLUMNS_IN_ONE_ROW) {
        print_as_list(t, out);
    } else {
        print_alignment(t, out);
        print_head(t, out);
        print_body(t, out);
    }
    fputs("\\end{tabular}\n\\end{table}\n", out);
}

static bool has_prose(const report_table *t)
{
    for (size_t i = 0; i < t->column_count; i++)
        if (t->columns[i].type == COLUMN_PROSE) return true;
    return false;
}

void render_latex(const report *r, const report_table *only, FILE *out)
{
    fputs("% Written by chomp. Needs \\usepackage{booktabs,longtable}.\n", out);
    for (const report_table *t = r->tables; t < r->tables + r->table_count; t++) {
        if (only ? t != only : t->bulky || report_rows(t) == 0) continue;
        if (report_rows(t) > MOST_ROWS_IN_A_FLOAT || has_prose(t))
            print_long(t, out);
        else
            print_float(t, out);
    }
    for (size_t i = 0; !only && i < r->note_count; i++) {
        fputc('\n', out);
        latex_escape(r->notes[i], out);
        fputc('\n', out);
    }
}

void latex_begin_definitions(FILE *out)
{
    fputs("% Written by chomp. \\chomp{EXHIBIT/TABLE/FIRST CELL OF THE ROW/COLUMN} quotes a cell.\n"
          "\\newcommand\\chomp[1]{\\ifcsname chomp/#1\\endcsname\\csname chomp/#1\\endcsname"
          "\\else\\errmessage{chomp has no cell #1}\\fi}\n",
          out);
}

static bool can_name_a_macro(const char *text)
{
    for (; *text; text++)
        if (*text < ' ' || *text > '}' || strchr("\\{}%#^$&", *text)) return false;
    return true;
}

static void define_row(const report_table *t, size_t row, const char *prefix, const char *key,
                       FILE *out)
{
    for (size_t i = 0; can_name_a_macro(key) && i < t->column_count; i++) {
        if (!can_name_a_macro(t->columns[i].name)) continue;
        fprintf(out, "\\expandafter\\def\\csname chomp/%s/%s/%s/%s\\endcsname{", prefix, t->name,
                key, t->columns[i].name);
        print_cell(&t->columns[i], t->cells[row * t->column_count + i], out);
        fputs("}\n", out);
    }
}

void latex_define_cells(const report_table *t, const char *prefix, FILE *out)
{
    for (size_t row = 0; row < report_rows(t); row++) {
        const cell first = t->cells[row * t->column_count];
        define_row(t, row, prefix, first.text ? first.text : text_of_real(first.number).text, out);
        if (row + 1 == report_rows(t)) define_row(t, row, prefix, "", out);
    }
}
