#include "cli/command.h"
#include "solver/chomp.h"

#include <gsl/gsl_errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static bool asks_for_help(const char *argument)
{
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static const command *command_named(const char *name, error *err)
{
    suggestion similar = {.word = name};
    for (const command *c = commands; c->name; c++) {
        if (strcmp(c->name, name) == 0) return c;
        suggestion_offer(&similar, c->name);
    }
    (void)FAIL(err, "no command '%.40s'%s (`chomp --help` lists them)", name, similar.hint.text);
    return NULL;
}

static exit_status finish_printing(error *err)
{
    const output out = output_standard();
    return status_of(output_check(&out, err));
}

static void print_version(FILE *out)
{
    fputs("chomp " CHOMP_VERSION "\n", out);
}

/* What chomp prints about itself. `make install` uses the last three. */
static const struct {
    const char *argument;
    void (*print)(FILE *out);
} texts[] = {{"--help", help_overview},
             {"-h", help_overview},
             {"help", help_overview},
             {"--version", print_version},
             {"--man", help_manual},
             {"--bash-completion", help_bash_completion},
             {"--zsh-completion", help_zsh_completion}};

static exit_status dispatch(int count, char *const *arguments, error *err)
{
    for (size_t i = 0; count == 1 && i < COUNT_OF(texts); i++) {
        if (strcmp(arguments[0], texts[i].argument) != 0) continue;
        texts[i].print(stdout);
        return finish_printing(err);
    }
    bool help = asks_for_help(arguments[0]) || strcmp(arguments[0], "help") == 0;
    const command *c = command_named(arguments[help], err);
    if (!c) return EXIT_TROUBLE;
    for (int i = 1; i < count && strcmp(arguments[i], "--") != 0; i++)
        help = help || asks_for_help(arguments[i]);
    if (help) {
        help_command(c, stdout);
        return finish_printing(err);
    }
    request r = {.source.terminal = isatty(STDERR_FILENO) ? stderr : NULL};
    if (!command_parse(c, count - 1, arguments + 1, &r, err)) return EXIT_TROUBLE;
    return (c->run ? c->run : run_analysis)(c, &r, err);
}

int main(int argc, char **argv)
{
    gsl_set_error_handler_off(); /* the default aborts */
    signal(SIGPIPE, SIG_DFL);    /* so that `| head` ends us quietly, whatever we inherited */
    signal(SIGXFSZ, SIG_IGN);    /* so that a file-size limit is an error with a message */
    output_tidy_on_signals();
    memory_keep_freed();
    if (argc < 2) {
        help_overview(stderr);
        return EXIT_TROUBLE;
    }
    error err = {0};
    const exit_status status = dispatch(argc - 1, argv + 1, &err);
    if (status >= EXIT_TROUBLE) fprintf(stderr, "chomp: %s\n", err.message);
    return (int)(status == EXIT_DAMAGED ? EXIT_REFUTED : status);
}
