/* Completion for bash and zsh. */
#include "cli/help.h"

#include <string.h>

static void print_choices(FILE *out, const char *choices)
{
    for (; *choices; choices++)
        fputc(*choices == '|' ? ' ' : *choices, out);
}

static void print_figure_names(FILE *out)
{
    for (const figure *const *f = figures; *f; f++)
        fprintf(out, " %s", (*f)->name);
}

static void print_bash_command(FILE *out, const command *c)
{
    fprintf(out, "    %s)\n        options='--help", c->name);
    const option_list known = command_options(c);
    for (size_t i = 0; i < known.count; i++)
        fprintf(out, " --%s", known.items[i]->name);
    fputs("'\n", out);
    for (size_t i = 0; i < known.count; i++) {
        if (!known.items[i]->choices) continue;
        fprintf(out, "        [[ $previous == --%s ]] && words='", known.items[i]->name);
        print_choices(out, known.items[i]->choices);
        fputs("'\n", out);
    }
    if (c == &command_plot) {
        fputs("        ((COMP_CWORD == 2)) && words='", out);
        print_figure_names(out);
        fputs("'\n", out);
    }
    fputs("        ;;\n", out);
}

void help_bash_completion(FILE *out)
{
    fputs("_chomp() {\n    local current=$2 previous=$3 options='--help --version' words=\n"
          "    ((COMP_CWORD == 1)) && words='",
          out);
    for (const command *const *c = commands; *c; c++)
        fprintf(out, " %s", (*c)->name);
    fputs("'\n    ((COMP_CWORD > 1)) && case ${COMP_WORDS[1]} in\n", out);
    for (const command *const *c = commands; *c; c++)
        print_bash_command(out, *c);
    fputs("    esac\n    [[ $current == -* ]] && words=$options\n"
          "    COMPREPLY=($(compgen -W \"$words\" -- \"$current\"))\n}\n"
          "complete -o default -F _chomp chomp\n",
          out);
}

/* For a description within single quotes. */
static void print_zsh_text(FILE *out, const char *text)
{
    for (; *text; text++) {
        if (strchr("[]:", *text)) fputc('\\', out);
        if (*text == '\'') fputs("'\\'", out);
        fputc(*text, out);
    }
}

static void print_zsh_option(FILE *out, const option *o, const char *spelling)
{
    fprintf(out, " \\\n        '%s%s[", option_repeats(o) ? "*" : "", spelling);
    print_zsh_text(out, option_help(o).text);
    const bool is_path = o->file != NO_FILE || o->letter == 'o';
    fputs(o->kind == VALUE_FLAG ? "]" : is_path ? "]:file:_files" : "]:value:", out);
    if (o->choices) {
        fputc('(', out);
        print_choices(out, o->choices);
        fputc(')', out);
    }
    fputc('\'', out);
}

static void print_zsh_command(FILE *out, const command *c)
{
    fprintf(out, "%s)\n    _arguments --help '*:file:_files'", c->name);
    if (c == &command_plot) {
        fputs(" '1:figure:(", out);
        print_figure_names(out);
        fputs(")'", out);
    }
    const option_list known = command_options(c);
    for (size_t i = 0; i < known.count; i++) {
        const option *o = known.items[i];
        print_zsh_option(out, o, text_format("--%s", o->name).text);
        if (o->letter) print_zsh_option(out, o, option_spelling(o).text);
    }
    fputs("\n    ;;\n", out);
}

void help_zsh_completion(FILE *out)
{
    fputs("#compdef chomp\nif ((CURRENT == 2)); then\n    local -a known=(", out);
    for (const command *const *c = commands; *c; c++) {
        fprintf(out, "\n        '%s:", (*c)->name);
        print_zsh_text(out, (*c)->summary);
        fputc('\'', out);
    }
    fputs(")\n    _describe command known\n    return\nfi\nshift words\n((CURRENT--))\ncase "
          "$words[1] in\n",
          out);
    for (const command *const *c = commands; *c; c++)
        print_zsh_command(out, *c);
    fputs("esac\n", out);
}
