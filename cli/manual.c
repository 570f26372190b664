/* The man page. */
#include "cli/glossary.h"
#include "cli/help.h"
#include "solver/chomp.h"

#include <ctype.h>

/* The day of the release and not of the build, so that every build gives the same page. A test
 * holds it to CITATION.cff. */
#define RELEASE_DATE "2026-12-30"

/* Prints a line of text after a request, so that roff takes none of it for a request itself. */
static void print_roff(FILE *out, const char *macro, const char *text)
{
    fprintf(out, "%s\\&", macro);
    for (; *text; text++) {
        const char *escape = *text == '-'    ? "\\-"
                             : *text == '\'' ? "\\(aq"
                             : *text == '`'  ? "\\(ga"
                             : *text == '^'  ? "\\(ha"
                             : *text == '\\' ? "\\e"
                                             : NULL;
        if (escape)
            fputs(escape, out);
        else
            fputc(*text, out);
    }
    fputc('\n', out);
}

static void print_heading(FILE *out, const char *text)
{
    print_roff(out, ".SS ", text);
}

static void print_term(FILE *out, const char *term, const char *text)
{
    print_roff(out, ".TP\n.B ", term);
    print_roff(out, "", text);
}

static void print_option(FILE *out, const option *o)
{
    print_term(out, option_usage(o).text, option_help(o).text);
}

static void print_command(FILE *out, const command *c)
{
    print_roff(out, ".SS ", text_format("chomp %s %s", c->name, c->operands).text);
    print_roff(out, "", c->description);
    const option_list options = help_options(c);
    for (size_t i = 0; i < options.count; i++)
        print_option(out, options.items[i]);
    print_roff(out, ".PP\nExample:\n.B ", c->example);
}

static void print_group(FILE *out, const command_group *group)
{
    short_text heading = text_format("commands to %s", group->aim);
    for (char *letter = heading.text; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    print_roff(out, ".SH ", heading.text);
    for (const command *const *c = group->members; *c; c++)
        print_command(out, *c);
}

void help_manual(FILE *out)
{
    fputs(".TH CHOMP 1 " RELEASE_DATE " \"chomp " CHOMP_VERSION "\"\n.ad l\n.nh\n"
          ".SH NAME\nchomp \\- a research toolkit for the game of Chomp\n"
          ".SH SYNOPSIS\n.B chomp\n.I COMMAND\n.RI [ ARGUMENTS ]\n",
          out);
    print_roff(out, ".SH DESCRIPTION\n",
               "chomp finds the losing positions of Chomp, tests conjectures about them, estimates "
               "limits, and makes figures and tables for a paper.");
    const typesetter roff = {out, print_heading, print_term};
    fputs(".SH TERMS\n", out);
    glossary_print(ALL_TERMS, &roff);
    fputs(".SH EXPRESSIONS\n", out);
    language_reference(&roff);
    for (const command_group *group = command_groups; group->aim; group++)
        print_group(out, group);
    fputs(".SH FIGURES\n", out);
    for (const figure *const *f = figures; *f; f++) {
        print_roff(out, ".SS ", (*f)->name);
        print_roff(out, "", (*f)->summary);
        for (const option *o = (*f)->analysis->options; o->name; o++)
            if (figure_takes(*f, o)) print_option(out, o);
        if ((*f)->example) print_roff(out, ".PP\nExample:\n.B ", (*f)->example);
    }
    print_roff(out, ".SH ENVIRONMENT\n.TP\n.B TMPDIR\n",
               "Where positions from a CSV file or a pipe are kept during a run, at about two "
               "bytes each, and where gnuplot draws a figure for LaTeX.");
    print_roff(out, ".SH EXIT STATUS\n", help_on_status);
    fputs(".SH SEE ALSO\n.BR gnuplot (1)\n", out);
}
