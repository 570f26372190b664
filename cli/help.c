/* --help. */
#include "cli/help.h"

#include "cli/glossary.h"
#include "common/text/items.h"
#include "common/text/wrap.h"

#include <string.h>

enum { WIDTH = 88, OPTION_INDENT = 26, NAME_INDENT = 14, GLOSSARY_INDENT = 16, TERM_INDENT = 21 };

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

/* The sections of a page's options, in their order. */
typedef enum { FOR_THE_COMMAND, FOR_THE_DATA, FOR_THE_OUTPUT, FOR_THE_MACHINE, SECTIONS } section;

/* An option that the usage line names is the command's own, whoever else has it. */
static section section_of(const option *o, const char *operands)
{
    if (word_is_listed(option_spelling(o).text, operands)) return FOR_THE_COMMAND;
    if (word_is_listed(o->name, "threads kernel")) return FOR_THE_MACHINE;
    if (o->home == HOME_SOURCE || word_is_listed(o->name, "over where let range threshold max-c"))
        return FOR_THE_DATA;
    return o->home == HOME_OUTPUT ? FOR_THE_OUTPUT : FOR_THE_COMMAND;
}

static option_list in_sections(const option_list *options, const char *operands)
{
    option_list sorted = {0};
    for (section s = 0; s < SECTIONS; s++)
        for (size_t i = 0; i < options->count; i++)
            if (section_of(options->items[i], operands) == s)
                sorted.items[sorted.count++] = options->items[i];
    return sorted;
}

option_list help_options(const command *c)
{
    option_list all = {0};
    for (const option *o = c->options; o->name; o++)
        all.items[all.count++] = o;
    return in_sections(&all, c->operands);
}

static option_list figure_options(const figure *f, const char *operands)
{
    option_list all = {0};
    for (const option *o = f->analysis->options; o->name; o++)
        if (figure_takes(f, o)) all.items[all.count++] = o;
    const bool has_source = f->analysis->needs != NEEDS_NO_SOURCE;
    for (const option *o = command_plot.options; o->name; o++)
        if (frame_offers(f->form, o) && (has_source || o->home != HOME_SOURCE))
            all.items[all.count++] = o;
    return in_sections(&all, operands);
}

static void print_heading(FILE *out, const char *text)
{
    fprintf(out, "\n%s:\n", text);
}

/* Returns the terms that they need. */
static term_set print_options(FILE *out, const option_list *sorted, const char *operands)
{
    static const char *const headings[SECTIONS] = {"Options", "Options that choose the data",
                                                   "Options for the output", "Options for speed"};
    term_set terms = 0;
    section last = SECTIONS;
    for (size_t i = 0; i < sorted->count; i++) {
        const option *o = sorted->items[i];
        const section own = section_of(o, operands);
        if (own != last) print_heading(out, headings[own]);
        last = own;
        print_entry(out, option_usage(o).text, option_help(o).text, OPTION_INDENT);
        terms |=
            glossary_terms_in(o->help) | glossary_terms_in(o->placeholder ? o->placeholder : "");
    }
    return terms;
}

static void print_definition(FILE *out, const char *term, const char *text)
{
    print_entry(out, term, text, GLOSSARY_INDENT);
}

static void print_terms(FILE *out, term_set terms)
{
    if (terms) print_heading(out, "Terms");
    glossary_print(terms, &(typesetter){out, print_heading, print_definition});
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
    print_terms(out, glossary_terms_in("the paper, its layers and a SOURCE"));
    fputc('\n', out);
    print_wrapped(out, help_on_status, 0, WIDTH);
    fputs("\nTo begin with:\n"
          "  chomp reproduce -n 3000 -o out                      the paper's figures and tables\n"
          "  chomp check 'a - b <= 1.3*c + 3' -n 1000            test a conjecture\n"
          "  chomp help expressions                              all that a conjecture can say\n"
          "  chomp help terms                                    all the words that chomp uses\n"
          "  chomp identify --limit L3H -n 3000 --drift --candidate 1/4\n"
          "                                                      compare candidates for a limit\n",
          out);
}

void help_command(const command *c, FILE *out)
{
    fprintf(out, "Usage: chomp %s %s [OPTIONS]\n\n", c->name, c->operands);
    print_wrapped(out, c->description, 0, WIDTH);
    term_set terms = glossary_terms_in(c->operands) | glossary_terms_in(c->description);
    if (c == &command_plot) {
        print_heading(out, "Figures");
        for (const figure *const *f = figures; *f; f++) {
            print_entry(out, (*f)->name, (*f)->summary, NAME_INDENT);
            terms |= glossary_terms_in((*f)->summary);
        }
    }
    const option_list options = help_options(c);
    terms |= print_options(out, &options, c->operands);
    print_terms(out, terms);
    fprintf(out, "\nExample:\n  %s\n", c->example);
}

void help_figure(const figure *f, FILE *out)
{
    const char *operands = f->operands ? f->operands : "SOURCE";
    fprintf(out, "Usage: chomp plot %s %s -o FILE [OPTIONS]\n\nDraws ", f->name, operands);
    print_wrapped(out, f->summary, strlen("Draws "), WIDTH);
    const option_list options = figure_options(f, operands);
    const term_set terms = print_options(out, &options, operands);
    print_terms(out, terms | glossary_terms_in(operands) | glossary_terms_in(f->summary));
    if (f->example) fprintf(out, "\nExample:\n  %s\n", f->example);
}

void help_terms(FILE *out)
{
    fputs("The words that chomp's help and output use, with the names for four rows.\n", out);
    print_terms(out, ALL_TERMS);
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
    if (strcmp(words[at], "terms") == 0) {
        help_terms(stdout);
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

const char help_on_status[] =
    "The exit status is 0 for success, 1 for a refuted conjecture or a failed verification, and 2 "
    "for bad usage, bad input or a failure to read or write.";
