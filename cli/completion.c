/* Completion for bash and zsh, from the same tables as --help. */
#include "cli/command.h"
#include "plots/figure.h"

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
    for (const option_use *use = c->options; use->id; use++)
        fprintf(out, " --%s", options[use->id].name);
    fputs("'\n", out);
    for (const option_use *use = c->options; use->id; use++) {
        if (options[use->id].kind != VALUE_CHOICE) continue;
        fprintf(out, "        [[ $previous == --%s ]] && words='", options[use->id].name);
        print_choices(out, options[use->id].placeholder);
        fputs("'\n", out);
    }
    if (c->run == run_plot) {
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
    for (const command *c = commands; c->name; c++)
        fprintf(out, " %s", c->name);
    fputs("'\n    ((COMP_CWORD > 1)) && case ${COMP_WORDS[1]} in\n", out);
    for (const command *c = commands; c->name; c++)
        print_bash_command(out, c);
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
        *text == '\'' ? fputs("'\\''", out) : fputc(*text, out);
    }
}

static void print_zsh_option(FILE *out, const option_use *use, const char *spelling)
{
    const option *o = &options[use->id];
    fprintf(out, " \\\n        '%s%s[", o->kind == VALUE_TEXTS ? "*" : "", spelling);
    print_zsh_text(out, option_help(use));
    fputs(o->kind == VALUE_NONE ? "]" : o->kind == VALUE_PATH ? "]:file:_files" : "]:value:", out);
    if (o->kind == VALUE_CHOICE) {
        fputc('(', out);
        print_choices(out, o->placeholder);
        fputc(')', out);
    }
    fputc('\'', out);
}

void help_zsh_completion(FILE *out)
{
    fputs("#compdef chomp\nif ((CURRENT == 2)); then\n    local -a known=(", out);
    for (const command *c = commands; c->name; c++) {
        fprintf(out, "\n        '%s:", c->name);
        print_zsh_text(out, c->summary);
        fputc('\'', out);
    }
    fputs(")\n    _describe command known\n    return\nfi\nshift words\n((CURRENT--))\ncase "
          "$words[1] in\n",
          out);
    for (const command *c = commands; c->name; c++) {
        fprintf(out, "%s)\n    _arguments --help '*:file:_files'", c->name);
        if (c->run == run_plot) {
            fputs(" '1:figure:(", out);
            print_figure_names(out);
            fputs(")'", out);
        }
        for (const option_use *use = c->options; use->id; use++) {
            const option *o = &options[use->id];
            print_zsh_option(out, use, text_format("--%s", o->name).text);
            if (o->letter) print_zsh_option(out, use, text_format("-%c", o->letter).text);
        }
        fputs("\n    ;;\n", out);
    }
    fputs("esac\n", out);
}
