/* --help. */
#include "cli/help.h"

#include "cli/language.h"
#include "common/text/wrap.h"

#include <string.h>

enum { WIDTH = 88, OPTION_INDENT = 26, NAME_INDENT = 14, TERM_INDENT = 21 };

static void print_entry(FILE *out, const char *term, const char *text, int indent)
{
    if (fprintf(out, "  %-*s", indent - 2, term) > indent || strlen(term) + 3 > (size_t)indent)
        fprintf(out, "\n%*s", indent, "");
    print_wrapped(out, text, (size_t)indent, WIDTH);
}

short_text option_usage(const option *o)
{
    const short_text letter = o->letter ? text_format("-%c, ", o->letter) : (short_text){""};
    return text_format("%s--%s %s", letter.text, o->name, option_value_name(o));
}

static void append(help_text *to, const char *first, const char *second)
{
    const size_t used = strlen(to->text);
    snprintf(to->text + used, sizeof to->text - used, "%s%s", first, second);
}

help_text option_help(const option *o)
{
    help_text help = {""};
    append(&help, o->help, o->initial ? text_format(" (default %s)", o->initial).text : "");
    return help;
}

help_text figure_help(const figure *f)
{
    help_text help = {""};
    const char *lead = ". Takes --";
    append(&help, f->summary, "");
    for (const option *o = f->analysis->options; o->name; o++) {
        if (!figure_takes(f, o)) continue;
        append(&help, lead, o->name);
        lead = ", --";
    }
    return help;
}

static void print_option(FILE *out, const option *o)
{
    print_entry(out, option_usage(o).text, option_help(o).text, OPTION_INDENT);
}

void help_overview(FILE *out)
{
    fputs("chomp: a research toolkit for the game of Chomp\n\n"
          "Usage: chomp COMMAND [ARGUMENTS]      chomp COMMAND --help      chomp --version\n",
          out);
    for (const command_group *group = command_groups; group->aim; group++) {
        fprintf(out, "\nTo %s:\n", group->aim);
        for (const command *const *c = group->members; *c; c++)
            print_entry(out, (*c)->name, (*c)->summary, NAME_INDENT);
    }
    fputc('\n', out);
    print_wrapped(out, help_on_words, 0, WIDTH);
    fputc('\n', out);
    print_wrapped(out, help_on_sources, 0, WIDTH);
    print_wrapped(out, help_on_status, 0, WIDTH);
    fputs("\nTo begin with:\n"
          "  chomp reproduce -n 3000 -o out                      the paper's figures and tables\n"
          "  chomp check 'a - b <= 1.3*c + 3' -n 1000            test a conjecture\n"
          "  chomp help expressions                              all that a conjecture can say\n"
          "  chomp identify --limit L3H -n 3000 --drift --candidate 1/4\n"
          "                                                      compare candidates for a limit\n",
          out);
}

void help_command(const command *c, FILE *out)
{
    fprintf(out, "Usage: chomp %s %s [OPTIONS]\n\n", c->name, c->operands);
    print_wrapped(out, c->description, 0, WIDTH);
    if (strstr(c->operands, "SOURCE")) {
        fputc('\n', out);
        print_wrapped(out, help_on_sources, 0, WIDTH);
    }
    if (strstr(c->operands, "EXPR")) {
        fputc('\n', out);
        print_wrapped(out, help_on_expressions, 0, WIDTH);
    }
    if (c == &command_plot) {
        fputs("\nFigures:\n", out);
        for (const figure *const *f = figures; *f; f++)
            print_entry(out, (*f)->name, figure_help(*f).text, NAME_INDENT);
    }
    fputs("\nOptions:\n", out);
    for (const option *o = c->options; o->name; o++)
        print_option(out, o);
    fprintf(out, "\nExample:\n  %s\n", c->example);
}

void help_figure(const figure *f, FILE *out)
{
    fprintf(out, "Usage: chomp plot %s %s -o FILE [OPTIONS]\n\nDraws ", f->name,
            f->operands ? f->operands : "SOURCE");
    print_wrapped(out, f->summary, strlen("Draws "), WIDTH);
    fputs("\nOptions:\n", out);
    for (const option *o = f->analysis->options; o->name; o++)
        if (figure_takes(f, o)) print_option(out, o);
    const bool has_source = f->analysis->needs != NEEDS_NO_SOURCE;
    for (const option *o = command_plot.options; o->name; o++)
        if (frame_offers(f->form, o) && (has_source || o->home != HOME_SOURCE))
            print_option(out, o);
    if (f->example) fprintf(out, "\nExample:\n  %s\n", f->example);
}

static void print_heading(FILE *out, const char *text)
{
    fprintf(out, "\n%s:\n", text);
}

static void print_term(FILE *out, const char *term, const char *text)
{
    print_entry(out, term, text, TERM_INDENT);
}

void help_expressions(FILE *out)
{
    fputs("The language of EXPR, with the names for four rows.\n", out);
    language_reference(&(typesetter){out, print_heading, print_term});
}

static bool asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

bool help_is_wanted(size_t count, const char *const *words)
{
    for (size_t i = 0; i < count && strcmp(words[i], "--") != 0; i++)
        if (asks_for_help(words[i])) return true;
    return strcmp(words[0], "help") == 0;
}

bool help_as_wanted(size_t count, const char *const *words, error *err)
{
    const size_t at = asks_for_help(words[0]) || strcmp(words[0], "help") == 0;
    if (strcmp(words[at], "expressions") == 0) {
        help_expressions(stdout);
        return true;
    }
    const command *c = command_named(words[at], err);
    if (!c) return false;
    const figure *f =
        c == &command_plot && at + 1 < count ? figure_named(words[at + 1], err) : NULL;
    if (f)
        help_figure(f, stdout);
    else
        help_command(c, stdout);
    return true;
}

const char help_on_words[] =
    "A position is row lengths a >= b >= c >= d, and is a P-position if the player to move loses. "
    "A layer is all P-positions with one a. The paper is A. Garg, Structural Results for 4 x n "
    "Chomp, arXiv:2604.25952.";

const char help_on_sources[] =
    "SOURCE is a table from `chomp solve -o`, a CSV file of positions, or - for standard input. "
    "With no file, -n N solves on the spot. A summary CSV has no positions, so it serves only for "
    "questions about whole layers, as with --over layers. A command that has --over also reads the "
    "records of any table with a header, or of an OEIS b-file.";

const char help_on_status[] =
    "The exit status is 0 for success, 1 for a refuted conjecture or a failed verification, and 2 "
    "for bad usage, bad input or a failure to read or write.";

const char help_on_expressions[] = "EXPR is a formula in exact arithmetic, such as 'P(a+1, b+1, c, "
                                   "d) implies a - b <= c'. A case in which it has no value, as "
                                   "after a division by zero, is counted apart. `chomp help "
                                   "expressions` lists all its names and functions.";
