/* Tables for booktabs, to \input in a document. One that would overflow a page is a longtable. */
#include "common/report/render.h"

#include "common/report/latex_layout.h"
#include "common/report/latex_text.h"

#include <ctype.h>
#include <string.h>

enum { MOST_LINES_IN_A_FLOAT = 40, LINES_IN_A_HEAD = 4, MOST_COLUMNS_IN_ONE_ROW = 7 };

static void print_cell(const column *c, cell value, FILE *out)
{
    const short_text number = number_for_people(c, value);
    const char *exponent = strchr(number.text, 'e');
    if (value.text && c->type == COLUMN_SYMBOL)
        latex_symbol(value.text, out);
    else if (value.text || c->type == COLUMN_FLAG)
        latex_escape(value.text ? value.text : number.text, out);
    else if (exponent)
        fprintf(out, "$%.*s\\cdot10^{%s%s}$", (int)(exponent - number.text), number.text,
                exponent[1] == '-' ? "-" : "", exponent + 2 + (exponent[2] == '0'));
    else if (c->type == COLUMN_INTEGER && value.number >= 1e6)
        fputs(text_of_count((uint64_t)value.number).text, out);
    else if (*number.text)
        fprintf(out, "$%s$", number.text);
}

/* A word of one letter is a variable. */
static void print_word(const char *word, size_t length, FILE *out)
{
    const bool is_variable = isalpha((uint8_t)*word) && (length == 1 || word[1] == ' ');
    if (is_variable) fprintf(out, "$%c$", *word);
    latex_escape_part(word + is_variable, length - is_variable, out);
}

/* Words are stacked, so that a heading is seldom wider than its numbers. */
static void print_heading(const column *c, bool stacked, FILE *out)
{
    if (c->tex_heading) {
        fprintf(out, "{%s}", c->tex_heading);
        return;
    }
    if (stacked) fprintf(out, "\\begin{tabular}[b]{@{}%c@{}}", column_is_text(c) ? 'l' : 'r');
    for (const char *word = c->name;; word++) {
        const size_t length = strcspn(word, "_");
        print_word(word, length, out);
        word += length;
        if (!*word) break;
        fputs(stacked && latex_heading_breaks(word, length) ? "\\\\" : " ", out);
    }
    if (stacked) fputs("\\end{tabular}", out);
}

static size_t column_after(const latex_panel *p, size_t index)
{
    return index == 0 ? p->first : index + 1;
}

static void print_alignment(const latex_panel *p, FILE *out)
{
    fputs("{@{}", out);
    for (size_t i = 0; i < p->end; i = column_after(p, i)) {
        const double share = latex_wrap_share(p->table, i);
        if (share > 0)
            fprintf(out, "p{%.3f\\linewidth}", share);
        else
            fputc(column_is_text(&p->table->columns[i]) ? 'l' : 'r', out);
    }
    fputs("@{}}\n", out);
}

static void print_head(const latex_panel *p, FILE *out)
{
    fputs("\\toprule\n", out);
    for (size_t i = 0; i < p->end; i = column_after(p, i)) {
        const column *c = &p->table->columns[i];
        if (i > 0) fputs(" & ", out);
        print_heading(c, strchr(c->name, '_') && latex_wrap_share(p->table, i) == 0, out);
    }
    fputs(" \\\\\n\\midrule\n", out);
}

static bool wraps(const report_table *t)
{
    for (size_t i = 0; i < t->column_count; i++)
        if (latex_wrap_share(t, i) > 0) return true;
    return false;
}

/* \raggedright does nothing in a column that does not wrap. */
static void print_body(const latex_panel *p, FILE *out)
{
    const report_table *t = p->table;
    const bool may_wrap = wraps(t);
    for (size_t row = 0; row < report_rows(t); row++) {
        for (size_t i = 0; i < p->end; i = column_after(p, i)) {
            const cell value = t->cells[row * t->column_count + i];
            if (i > 0) fputs(" & ", out);
            if (may_wrap && value.text && strchr(value.text, ' ')) fputs("\\raggedright ", out);
            print_cell(&t->columns[i], value, out);
        }
        fputs(" \\tabularnewline\n", out);
    }
    fputs("\\bottomrule\n", out);
}

static void print_caption(const report_table *t, const char *label, FILE *out)
{
    fputs("\\caption{", out);
    if (t->tex_caption)
        fputs(t->tex_caption, out);
    else
        latex_escape(t->caption, out);
    fprintf(out, "}\\label{tab:%s}", label);
}

static const char *type_size(const report_table *t)
{
    return latex_is_narrow(t) ? "\\small" : "\\footnotesize\\setlength{\\tabcolsep}{4pt}";
}

/* Each longtable takes a number, which all but the first must give back. */
static void print_long(const report_table *t, const char *label, FILE *out)
{
    fprintf(out, "\\begingroup%s\n", type_size(t));
    latex_panel p = latex_first_panel(t);
    do {
        fputs(p.first == 1 ? "" : "\\addtocounter{table}{-1}\n", out);
        fputs("\\begin{longtable}", out);
        print_alignment(&p, out);
        if (p.first == 1)
            print_caption(t, label, out);
        else
            fputs("\\caption[]{Further columns}", out);
        fputs("\\\\\n", out);
        print_head(&p, out);
        fputs("\\endfirsthead\n", out);
        print_head(&p, out);
        fputs("\\endhead\n", out);
        print_body(&p, out);
        fputs("\\end{longtable}\n", out);
    } while (latex_next_panel(&p));
    fputs("\\endgroup\n", out);
}

static void print_as_list(const report_table *t, FILE *out)
{
    fputs("\\small\n\\begin{tabular}{@{}lr@{}}\n\\toprule\n", out);
    for (size_t i = 0; i < t->column_count; i++) {
        print_heading(&t->columns[i], false, out);
        fputs(" & ", out);
        print_cell(&t->columns[i], t->cells[i], out);
        fputs(" \\\\\n", out);
    }
    fputs("\\bottomrule\n\\end{tabular}\n", out);
}

static void print_panels(const report_table *t, FILE *out)
{
    fprintf(out, "%s\n", type_size(t));
    latex_panel p = latex_first_panel(t);
    do {
        fputs(p.first == 1 ? "" : "\\par\\medskip\n", out);
        fputs("\\begin{tabular}", out);
        print_alignment(&p, out);
        print_head(&p, out);
        print_body(&p, out);
        fputs("\\end{tabular}\n", out);
    } while (latex_next_panel(&p));
}

/* Text that wraps takes an unknown number of lines. */
static bool fits_a_float(const report_table *t)
{
    size_t panels = 1;
    for (latex_panel p = latex_first_panel(t); latex_next_panel(&p);)
        panels++;
    return panels * (report_rows(t) + LINES_IN_A_HEAD) <= MOST_LINES_IN_A_FLOAT && !wraps(t);
}

static void print_table(const report_table *t, const char *label, FILE *out)
{
    if (!fits_a_float(t)) {
        print_long(t, label, out);
        return;
    }
    fputs("\\begin{table}[htbp]\n\\centering\n", out);
    print_caption(t, label, out);
    fputs("\n\\smallskip", out);
    if (report_rows(t) == 1 && t->column_count > MOST_COLUMNS_IN_ONE_ROW)
        print_as_list(t, out);
    else
        print_panels(t, out);
    fputs("\\end{table}\n", out);
}

static const char first_line[] = "% Written by chomp. Needs \\usepackage{booktabs,longtable}.\n";

void latex_table(const report_table *t, const char *label, FILE *out)
{
    fputs(first_line, out);
    print_table(t, label, out);
}

void render_latex(const report *r, const report_table *only, FILE *out)
{
    fputs(first_line, out);
    for (const report_table *t = r->tables; t < r->tables + r->table_count; t++) {
        if (only ? t != only : t->role == TABLE_BULK || report_rows(t) == 0) continue;
        print_table(t, text_format("%s-%s", r->name ? r->name : "chomp", t->name).text, out);
    }
    for (size_t i = 0; !only && i < r->note_count; i++) {
        fputs(r->notes[i].role == NOTE_FINDING ? "\n" : "\n% ", out);
        latex_escape(r->notes[i].text, out);
        fputc('\n', out);
    }
}

void latex_begin_definitions(FILE *out)
{
    fputs("% Written by chomp. \\chomp{EXHIBIT/TABLE/FIRST CELL OF THE ROW/COLUMN} quotes a cell.\n"
          "\\newcommand\\chomp[1]{\\ifcsname chomp/#1\\endcsname"
          "\\ifmmode\\mbox{\\csname chomp/#1\\endcsname}\\else\\csname chomp/#1\\endcsname\\fi"
          "\\else\\errmessage{chomp has no cell #1}\\fi}\n"
          "% \\chomprows{EXHIBIT/TABLE}\\macro calls the macro with each row's first cell.\n"
          "\\newcommand\\chomprows[1]{\\csname chomp-rows/#1\\endcsname}\n",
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

/* A number's text is kept in `storage`. */
static const char *key_of(const report_table *t, size_t row, short_text *storage)
{
    const cell first = t->cells[row * t->column_count];
    *storage = text_of_real(first.number);
    return first.text ? first.text : storage->text;
}

void latex_define_cells(const report_table *t, const char *prefix, FILE *out)
{
    short_text storage;
    for (size_t row = 0; row < report_rows(t); row++) {
        define_row(t, row, prefix, key_of(t, row, &storage), out);
        if (row + 1 == report_rows(t)) define_row(t, row, prefix, "", out);
    }
    fprintf(out, "\\expandafter\\def\\csname chomp-rows/%s/%s\\endcsname#1{", prefix, t->name);
    for (size_t row = 0; row < report_rows(t); row++) {
        const char *key = key_of(t, row, &storage);
        if (can_name_a_macro(key)) fprintf(out, "#1{%s}", key);
    }
    fputs("}\n", out);
}
