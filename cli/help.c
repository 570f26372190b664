/* --help, from the tables of commands, options and figures. */
#include "cli/command.h"
#include "common/wrap.h"
#include "plots/figure.h"

#include <string.h>

enum { WIDTH = 88, OPTION_INDENT = 26, NAME_INDENT = 14 };

static void print_entry(FILE *out, const char *term, const char *text, int indent)
{
    if (fprintf(out, "  %-*s", indent - 2, term) > indent || strlen(term) + 3 > (size_t)indent)
        fprintf(out, "\n%*s", indent, "");
    print_wrapped(out, text, (size_t)indent, WIDTH);
}

short_text option_usage(option_id id)
{
    const option *o = &options[id];
    const short_text letter = o->letter ? text_format("-%c, ", o->letter) : (short_text){""};
    return text_format("%s--%s %s", letter.text, o->name, o->placeholder);
}

const char *option_help(const option_use *use)
{
    return use->help ? use->help : options[use->id].help;
}

void help_overview(FILE *out)
{
    fputs("chomp: a research toolkit for the game of Chomp\n\n"
          "Usage: chomp COMMAND [ARGUMENTS]      chomp COMMAND --help      chomp --version\n\n",
          out);
    for (const command *c = commands; c->name; c++)
        print_entry(out, c->name, c->summary, NAME_INDENT);
    fputc('\n', out);
    print_wrapped(out, help_on_words, 0, WIDTH);
    fputc('\n', out);
    print_wrapped(out, help_on_sources, 0, WIDTH);
    print_wrapped(out, help_on_status, 0, WIDTH);
    fputs("\nTo begin with:\n"
          "  chomp reproduce -n 3000 -o out                      the paper's figures and tables\n"
          "  chomp check 'a - b <= 1.3*c + 3' -n 1000            test a conjecture\n"
          "  chomp identify --limit L3H -n 3000 --candidate 1/4  compare candidates for a limit\n",
          out);
}

void help_command(const command *self, FILE *out)
{
    fprintf(out, "Usage: chomp %s %s [OPTIONS]\n\n", self->name, self->operands);
    print_wrapped(out, self->description, 0, WIDTH);
    if (strstr(self->operands, "SOURCE")) {
        fputc('\n', out);
        print_wrapped(out, help_on_sources, 0, WIDTH);
    }
    if (strstr(self->operands, "EXPR")) {
        fputc('\n', out);
        print_wrapped(out, help_on_expressions, 0, WIDTH);
    }
    if (self->run == run_plot) {
        fputs("\nFigures:\n", out);
        for (const figure *const *f = figures; *f; f++)
            print_entry(out, (*f)->name, (*f)->summary, NAME_INDENT);
    }
    fputs("\nOptions:\n", out);
    for (const option_use *use = self->options; use->id; use++)
        print_entry(out, option_usage(use->id).text, option_help(use), OPTION_INDENT);
    fprintf(out, "\nExample:\n  %s\n", self->example);
}

const char help_on_words[] =
    "A position is row lengths a >= b >= c >= d, and is a P-position if the player to move loses. "
    "A layer is all P-positions with one a. The paper is A. Garg, Structural Results for 4 x n "
    "Chomp, arXiv:2604.25952.";

const char help_on_sources[] = "SOURCE is a table from `chomp solve -o`, a CSV file of positions, "
                               "a summary CSV where layers are enough, or - for standard input. "
                               "With no file, -n N solves on the spot.";

const char help_on_status[] =
    "The exit status is 0 for success, 1 for a refuted conjecture or a failed verification, and 2 "
    "for bad usage, bad input or a failure to read or write.";

const char help_on_expressions[] =
    "EXPR has + - * / ^ %, comparisons (which chain), and, or, not, pi, and the functions abs, "
    "min, max, floor, ceil, round, sqrt, cbrt, gcd, log, exp, cos, sin and defined. Arithmetic is "
    "exact (irrational values get 512 bits), and % is never negative. Over positions the names are "
    "a, b, c, d. Over triples they are a, b, c and extends. Over layers they are a, count, "
    "median_b, ..., opening_b, ..., opening_row, high and low. A case in which it has no value, as "
    "after a division by zero, is counted apart.";
